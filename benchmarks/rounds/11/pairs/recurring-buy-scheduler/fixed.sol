// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

interface IRouter {
    function getAmountsOut(
        uint256 amountIn,
        address[] calldata path
    ) external view returns (uint256[] memory);
    function swapExactTokensForTokens(
        uint256 amountIn,
        uint256 minOut,
        address[] calldata path,
        address to,
        uint256 deadline
    ) external returns (uint256[] memory);
}

/// Buys WETH with USDC on a schedule. The feed is ETH/USDC with 8 decimals.
contract RecurringBuyScheduler {
    using SafeTransfer for IERC20;

    struct Plan {
        address user;
        uint256 balance;
        uint256 tranche;
        uint256 interval;
        uint256 nextAt;
    }
    IERC20 public immutable usdc;
    address public immutable weth;
    IRouter public immutable router;
    IAggregator public immutable feed;
    uint256 public constant TOLERANCE_BPS = 100;
    Plan[] public plans;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 u, address w, IRouter r, IAggregator f) {
        usdc = u;
        weth = w;
        router = r;
        feed = f;
    }

    function open(uint256 tranche, uint256 count, uint256 interval) external nonReentrant returns (uint256) {
        require(tranche > 0 && count > 0 && interval >= 1 hours, "bad plan");
        usdc.safeTransferFrom(msg.sender, address(this), tranche * count);
        plans.push(Plan(msg.sender, tranche * count, tranche, interval, block.timestamp));
        return plans.length - 1;
    }

    function close(uint256 id) external nonReentrant {
        Plan memory p = plans[id];
        require(p.user == msg.sender, "not user");
        delete plans[id];
        usdc.safeTransfer(msg.sender, p.balance);
    }

    function estimate(uint256 amount) public view returns (uint256) {
        return (amount * 1e20) / _price();
    }

    function execute(uint256 id) external nonReentrant {
        Plan storage p = plans[id];
        require(p.balance > 0 && block.timestamp >= p.nextAt, "not due");
        p.balance -= p.tranche;
        p.nextAt = block.timestamp + p.interval;
        address[] memory path = new address[](2);
        path[0] = address(usdc);
        path[1] = weth;
        uint256 expected = estimate(p.tranche);
        require(usdc.approve(address(router), p.tranche), "approve failed");
        router.swapExactTokensForTokens(
            p.tranche,
            (expected * (10000 - TOLERANCE_BPS)) / 10000,
            path,
            p.user,
            block.timestamp
        );
    }

    function _price() internal view returns (uint256) {
        (, int256 answer, , uint256 updatedAt, ) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer);
    }
}
