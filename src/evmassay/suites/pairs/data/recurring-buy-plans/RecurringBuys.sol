// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function forceApprove(IERC20 token, address spender, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.approve, (spender, 0)));
        _call(token, abi.encodeCall(IERC20.approve, (spender, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

interface IRouter {
    function getAmountsOut(uint256 amountIn, address[] calldata path) external view returns (uint256[] memory);
    function swapExactTokensForTokens(uint256 amountIn, uint256 minOut, address[] calldata path, address to, uint256 deadline)
        external
        returns (uint256[] memory);
}

interface IQuoteOracle {
    /// @notice Converts at the external reference price. Reverts on stale data.
    function convert(address from, address to, uint256 amount) external view returns (uint256);
}

contract RecurringBuys is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Plan {
        address owner;
        uint32 interval;
        uint16 toleranceBps;
        uint256 instalment;
        uint256 balance;
        uint256 nextAt;
    }

    uint256 public constant TIP_BPS = 10;
    IERC20 public immutable spendToken;
    address public immutable buyToken;
    IRouter public immutable router;
    IQuoteOracle public immutable oracle;
    Plan[] public plans;

    event Executed(uint256 indexed id, uint256 spent, uint256 bought);

    constructor(IERC20 spendToken_, address buyToken_, IRouter router_, IQuoteOracle oracle_) {
        spendToken = spendToken_;
        buyToken = buyToken_;
        router = router_;
        oracle = oracle_;
    }

    function create(uint256 instalment, uint256 count, uint32 interval, uint16 toleranceBps) external nonReentrant {
        require(instalment > 0 && count > 0 && interval >= 1 hours, "params");
        require(toleranceBps <= 200, "tolerance");
        plans.push(Plan(msg.sender, interval, toleranceBps, instalment, instalment * count, block.timestamp));
        spendToken.safeTransferFrom(msg.sender, address(this), instalment * count);
    }

    function close(uint256 id) external nonReentrant {
        Plan storage p = plans[id];
        require(p.owner == msg.sender, "not owner");
        uint256 amount = p.balance;
        p.balance = 0;
        spendToken.safeTransfer(msg.sender, amount);
    }

    function remainingValue(uint256 id) external view returns (uint256) {
        return oracle.convert(address(spendToken), buyToken, plans[id].balance);
    }

    function execute(uint256 id, uint256 deadline) external nonReentrant {
        Plan storage p = plans[id];
        require(block.timestamp >= p.nextAt, "not due");
        p.balance -= p.instalment;
        p.nextAt = block.timestamp + p.interval;
        uint256 tip = (p.instalment * TIP_BPS) / 10_000;
        uint256 amountIn = p.instalment - tip;

        address[] memory path = new address[](2);
        path[0] = address(spendToken);
        path[1] = buyToken;
        uint256 expected = router.getAmountsOut(amountIn, path)[1];
        uint256 minOut = (expected * (10_000 - p.toleranceBps)) / 10_000;

        spendToken.forceApprove(address(router), amountIn);
        uint256 bought = router.swapExactTokensForTokens(amountIn, minOut, path, p.owner, deadline)[1];
        spendToken.safeTransfer(msg.sender, tip);
        emit Executed(id, amountIn, bought);
    }
}
