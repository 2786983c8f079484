// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

interface IMoneyMarket {
    function flashLoanSimple(address receiver, address asset, uint256 amount, bytes calldata params, uint16 referral) external;
    function supply(address asset, uint256 amount, address onBehalfOf, uint16 referral) external;
    function withdraw(address asset, uint256 amount, address to) external returns (uint256);
}

interface IRouter {
    function swapExactTokensForTokens(uint256 amountIn, uint256 minOut, address[] calldata path, address to, uint256 deadline)
        external returns (uint256[] memory);
}

/// @notice Users approve their deposit receipts once and can then switch collateral without repaying debt.
contract CollateralSwitcher {
    struct Job { address user; address target; uint256 minOut; }

    IMoneyMarket public immutable market;
    IRouter public immutable router;
    address public immutable admin;
    mapping(address => IERC20) public receiptOf;

    event Listed(address indexed asset, address receipt);
    event Switched(address indexed user, address indexed from, address indexed to, uint256 amountIn, uint256 amountOut);

    constructor(IMoneyMarket market_, IRouter router_) {
        market = market_;
        router = router_;
        admin = msg.sender;
    }

    function list(address asset, IERC20 receipt) external {
        require(msg.sender == admin, "not admin");
        require(address(receiptOf[asset]) == address(0), "listed");
        receiptOf[asset] = receipt;
        emit Listed(asset, address(receipt));
    }

    function switchCollateral(address from, address to, uint256 amount, uint256 minOut, uint256 deadline) external {
        require(block.timestamp <= deadline, "expired");
        require(amount > 0 && minOut > 0 && from != to, "input");
        market.flashLoanSimple(address(this), from, amount, abi.encode(Job(msg.sender, to, minOut)), 0);
    }

    function executeOperation(address asset, uint256 amount, uint256 premium, address initiator, bytes calldata params)
        external returns (bool)
    {
        require(msg.sender == address(market) && initiator == address(this), "caller");
        Job memory job = abi.decode(params, (Job));
        require(address(receiptOf[asset]) != address(0) && address(receiptOf[job.target]) != address(0), "unlisted");
        uint256 out = _swap(asset, job.target, amount, job.minOut);
        require(IERC20(job.target).approve(address(market), out), "approve");
        market.supply(job.target, out, job.user, 0);
        _settle(asset, job.user, amount + premium);
        emit Switched(job.user, asset, job.target, amount, out);
        return true;
    }

    function _settle(address asset, address user, uint256 owed) private {
        receiptOf[asset].safeTransferFrom(user, address(this), owed);
        market.withdraw(asset, owed, address(this));
        require(IERC20(asset).approve(address(market), owed), "approve");
    }

    function _swap(address from, address to, uint256 amount, uint256 minOut) private returns (uint256) {
        address[] memory path = new address[](2);
        path[0] = from;
        path[1] = to;
        require(IERC20(from).approve(address(router), amount), "approve");
        return router.swapExactTokensForTokens(amount, minOut, path, address(this), block.timestamp)[1];
    }
}
