// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IBalancerVault {
    function flashLoan(address recipient, address[] calldata tokens, uint256[] calldata amounts, bytes calldata data)
        external;
}

interface IMoneyMarket {
    function supplyCollateral(uint256 amount, address onBehalf) external;
    /// @dev The caller must be authorised by `onBehalf`.
    function borrow(uint256 amount, address onBehalf, address receiver) external;
}

interface ISwapRouter {
    function swapExactTokensForTokens(uint256 amountIn, uint256 minOut, address[] calldata path, address to, uint256 deadline)
        external
        returns (uint256[] memory amounts);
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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract LeverageRouter {
    using SafeTransfer for IERC20;

    IBalancerVault public immutable vault;
    IMoneyMarket public immutable market;
    ISwapRouter public immutable dex;
    IERC20 public immutable collateral;
    IERC20 public immutable debt;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    event Levered(address indexed user, uint256 borrowed, uint256 bought);

    constructor(IBalancerVault vault_, IMoneyMarket market_, ISwapRouter dex_, IERC20 collateral_, IERC20 debt_) {
        vault = vault_;
        market = market_;
        dex = dex_;
        collateral = collateral_;
        debt = debt_;
        require(collateral_.approve(address(market_), type(uint256).max), "approve");
        require(debt_.approve(address(dex_), type(uint256).max), "approve");
    }

    function lever(uint256 equity, uint256 loan, uint256 minOut, uint256 deadline) external nonReentrant {
        require(block.timestamp <= deadline, "expired");
        if (equity > 0) {
            collateral.safeTransferFrom(msg.sender, address(this), equity);
            market.supplyCollateral(equity, msg.sender);
        }
        address[] memory tokens = new address[](1);
        uint256[] memory amounts = new uint256[](1);
        tokens[0] = address(debt);
        amounts[0] = loan;
        bytes memory data = abi.encode(msg.sender, minOut, deadline);
        vault.flashLoan(address(this), tokens, amounts, data);
    }

    function receiveFlashLoan(
        address[] calldata tokens,
        uint256[] calldata amounts,
        uint256[] calldata fees,
        bytes calldata data
    ) external {
        require(msg.sender == address(vault), "not vault");
        require(tokens.length == 1 && tokens[0] == address(debt), "token");
        (address user, uint256 minOut, uint256 deadline) = abi.decode(data, (address, uint256, uint256));
        uint256 bought = _buy(amounts[0], minOut, deadline);
        market.supplyCollateral(bought, user);
        uint256 owed = amounts[0] + fees[0];
        market.borrow(owed, user, address(this));
        debt.safeTransfer(address(vault), owed);
        emit Levered(user, owed, bought);
    }

    function _buy(uint256 amount, uint256 minOut, uint256 deadline) internal returns (uint256) {
        address[] memory path = new address[](2);
        path[0] = address(debt);
        path[1] = address(collateral);
        return dex.swapExactTokensForTokens(amount, minOut, path, address(this), deadline)[1];
    }
}
