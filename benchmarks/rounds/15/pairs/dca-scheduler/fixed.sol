// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface ISwapRouter {
    function swapExactIn(IERC20 tokenIn, IERC20 tokenOut, uint256 amountIn, uint256 minOut, address to)
        external
        returns (uint256);
    /// @return Output of the same swap at the pool's current reserves.
    function quoteExactIn(IERC20 tokenIn, IERC20 tokenOut, uint256 amountIn) external view returns (uint256);
}

interface IValueOracle {
    /// @return Value of `amount` of `base` in `quote` from off-chain feeds. Reverts unless they are fresh.
    function valueOf(IERC20 base, IERC20 quote, uint256 amount) external view returns (uint256);
}

/// @notice Recurring purchases that any keeper may execute for a tip.
contract DcaScheduler is ReentrancyGuard {
    using TokenOps for IERC20;

    struct Plan {
        address owner;
        uint64 nextRun;
        uint32 interval;
        uint16 toleranceBps;
        uint256 installment;
        uint256 balance;
        uint256 bought;
    }

    uint256 public constant TIP_BPS = 10;
    uint256 public constant MAX_TOLERANCE_BPS = 200;

    IERC20 public immutable sellToken;
    IERC20 public immutable buyToken;
    ISwapRouter public immutable router;
    IValueOracle public immutable oracle;

    uint256 public nextId;
    mapping(uint256 => Plan) public plans;

    event Created(uint256 indexed id, address indexed owner);
    event Executed(uint256 indexed id, uint256 spent, uint256 received);

    constructor(IERC20 sellToken_, IERC20 buyToken_, ISwapRouter router_, IValueOracle oracle_) {
        require(sellToken_ != buyToken_, "same token");
        sellToken = sellToken_;
        buyToken = buyToken_;
        router = router_;
        oracle = oracle_;
    }

    modifier onlyPlanOwner(uint256 id) {
        require(plans[id].owner == msg.sender, "not owner");
        _;
    }

    function create(uint256 amount, uint256 installment, uint32 interval, uint16 toleranceBps)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(installment > 0 && interval >= 1 hours, "bad schedule");
        require(toleranceBps <= MAX_TOLERANCE_BPS, "tolerance too high");
        sellToken.pull(msg.sender, amount);
        id = nextId++;
        plans[id] = Plan(msg.sender, uint64(block.timestamp), interval, toleranceBps, installment, amount, 0);
        emit Created(id, msg.sender);
    }

    function topUp(uint256 id, uint256 amount) external nonReentrant onlyPlanOwner(id) {
        sellToken.pull(msg.sender, amount);
        plans[id].balance += amount;
    }

    function withdraw(uint256 id, uint256 unspent, uint256 bought, address to) external nonReentrant onlyPlanOwner(id) {
        require(to != address(0), "zero recipient");
        plans[id].balance -= unspent;
        plans[id].bought -= bought;
        sellToken.push(to, unspent);
        buyToken.push(to, bought);
    }

    function execute(uint256 id) external nonReentrant {
        Plan storage p = plans[id];
        require(p.balance > 0 && block.timestamp >= p.nextRun, "not due");
        uint256 spend = p.balance < p.installment ? p.balance : p.installment;
        p.balance -= spend;
        p.nextRun = uint64(block.timestamp + p.interval);

        uint256 tip = (spend * TIP_BPS) / 10_000;
        uint256 received = _swap(spend - tip, p.toleranceBps);
        p.bought += received;
        sellToken.push(msg.sender, tip);
        emit Executed(id, spend, received);
    }

    /// @notice Reference value of a plan's holdings, in the sell token.
    function planValue(uint256 id) external view returns (uint256) {
        return plans[id].balance + oracle.valueOf(buyToken, sellToken, plans[id].bought);
    }

    function _swap(uint256 amountIn, uint256 toleranceBps) private returns (uint256 received) {
        uint256 expected = oracle.valueOf(sellToken, buyToken, amountIn);
        uint256 minOut = (expected * (10_000 - toleranceBps)) / 10_000;
        uint256 held = buyToken.balanceOf(address(this));
        sellToken.invoke(abi.encodeWithSignature("approve(address,uint256)", address(router), amountIn));
        router.swapExactIn(sellToken, buyToken, amountIn, minOut, address(this));
        received = buyToken.balanceOf(address(this)) - held;
        require(received > 0 && received >= minOut, "slippage");
    }
}
