// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IAggregatorV3 {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

interface IApprove {
    function approve(address spender, uint256 amount) external returns (bool);
}

interface IRouter {
    function getAmountsOut(uint256 amountIn, address[] calldata path) external view returns (uint256[] memory);
    function swapExactTokensForTokens(uint256 amountIn, uint256 minOut, address[] calldata path, address to, uint256 deadline)
        external
        returns (uint256[] memory);
}

/// @notice Recurring USDC to WETH purchases on mainnet. Anyone may run a plan that is due.
contract RecurringBuyer {
    using SafeERC20 for IERC20;

    struct Plan {
        address owner;
        uint256 balance;
        uint256 bought;
        uint256 perRun;
        uint256 interval;
        uint256 nextRun;
        uint256 slippageBps;
    }

    IERC20 public immutable usdc;
    IERC20 public immutable weth;
    IRouter public immutable router;
    IAggregatorV3 public immutable feed; // USDC per WETH
    uint256 public immutable maxPriceAge;

    uint256 public planCount;
    mapping(uint256 => Plan) public plans;

    event Opened(uint256 indexed id, address indexed owner, uint256 amount);
    event Ran(uint256 indexed id, uint256 spent, uint256 received);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC20 usdc_, IERC20 weth_, IRouter router_, IAggregatorV3 feed_, uint256 maxPriceAge_) {
        usdc = usdc_;
        weth = weth_;
        router = router_;
        feed = feed_;
        maxPriceAge = maxPriceAge_;
    }

    /// @param ceilingBps Most the owner will give up against the quote on each run.
    function open(uint256 amount, uint256 perRun, uint256 interval, uint256 ceilingBps)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(perRun >= 10e6 && amount >= perRun, "bad amounts");
        require(interval >= 1 hours && interval <= 90 days, "bad interval");
        require(ceilingBps <= 200, "tolerance too high");
        id = ++planCount;
        plans[id] = Plan(msg.sender, amount, 0, perRun, interval, block.timestamp, ceilingBps);
        usdc.pull(msg.sender, amount);
        emit Opened(id, msg.sender, amount);
    }

    function run(uint256 id, uint256 deadline) external nonReentrant {
        Plan storage p = plans[id];
        require(p.balance > 0 && block.timestamp >= p.nextRun, "not due");
        uint256 amount = p.balance < p.perRun ? p.balance : p.perRun;
        p.balance -= amount;
        p.nextRun = block.timestamp + p.interval;

        address[] memory path = new address[](2);
        path[0] = address(usdc);
        path[1] = address(weth);
        uint256 expected = router.getAmountsOut(amount, path)[1];
        uint256 minOut = expected * (10_000 - p.slippageBps) / 10_000;

        uint256 held = weth.balanceOf(address(this));
        require(IApprove(address(usdc)).approve(address(router), amount), "approve failed");
        router.swapExactTokensForTokens(amount, minOut, path, address(this), deadline);
        uint256 received = weth.balanceOf(address(this)) - held;
        p.bought += received;
        emit Ran(id, amount, received);
    }

    function collect(uint256 id, address to) external nonReentrant {
        Plan storage p = plans[id];
        require(msg.sender == p.owner && to != address(0), "cannot collect");
        uint256 amount = p.bought;
        p.bought = 0;
        weth.safeTransfer(to, amount);
    }

    function stop(uint256 id, address to) external nonReentrant {
        Plan storage p = plans[id];
        require(msg.sender == p.owner && to != address(0), "cannot stop");
        uint256 amount = p.balance;
        p.balance = 0;
        usdc.safeTransfer(to, amount);
    }

    function referenceQuote(uint256 usdcAmount) public view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= maxPriceAge, "bad price");
        return usdcAmount * 1e12 * 10 ** feed.decimals() / uint256(answer);
    }
}
