// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {IERC3156FlashBorrower} from "@openzeppelin/contracts/interfaces/IERC3156FlashBorrower.sol";
import {ERC20, ERC4626, IERC20, Math, SafeERC20} from "@openzeppelin/contracts/token/ERC20/extensions/ERC4626.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";

/// @title FlashVault
/// @notice An ERC-4626 vault whose yield is the fee on its flash loans.
contract FlashVault is ERC4626, ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant LOAN_FEE_BPS = 9;
    bytes32 private constant ACKNOWLEDGED = keccak256("ERC3156FlashBorrower.onFlashLoan");

    /// @notice Non-zero only while a loan is running.
    uint256 public onLoan;

    event Lent(address indexed borrower, uint256 amount, uint256 fee);

    error UnsupportedToken(address token);
    error ForeignReceiver();
    error NotAcknowledged();

    constructor(IERC20 asset_) ERC20("Flash Vault Share", "fvSHARE") ERC4626(asset_) {}

    function totalAssets() public view override returns (uint256) {
        return super.totalAssets() + onLoan;
    }

    function maxFlashLoan(address token) external view returns (uint256) {
        return token == asset() && onLoan == 0 ? totalAssets() : 0;
    }

    function flashFee(address token, uint256 amount) public view returns (uint256) {
        if (token != asset()) revert UnsupportedToken(token);
        return Math.ceilDiv(amount * LOAN_FEE_BPS, 10_000);
    }

    function flashLoan(IERC3156FlashBorrower receiver, address token, uint256 amount, bytes calldata data)
        external
        nonReentrant
        returns (bool)
    {
        if (address(receiver) != msg.sender) revert ForeignReceiver();
        uint256 fee = flashFee(token, amount);

        onLoan = amount;
        IERC20(token).safeTransfer(address(receiver), amount);
        if (receiver.onFlashLoan(msg.sender, token, amount, fee, data) != ACKNOWLEDGED) revert NotAcknowledged();
        IERC20(token).safeTransferFrom(address(receiver), address(this), amount + fee);
        onLoan = 0;

        emit Lent(msg.sender, amount, fee);
        return true;
    }

    function _deposit(address caller, address receiver, uint256 assets, uint256 shares)
        internal
        override
        nonReentrant
    {
        super._deposit(caller, receiver, assets, shares);
    }

    function _withdraw(address caller, address receiver, address owner, uint256 assets, uint256 shares)
        internal
        override
        nonReentrant
    {
        super._withdraw(caller, receiver, owner, assets, shares);
    }

    function _decimalsOffset() internal pure override returns (uint8) {
        return 9;
    }
}
