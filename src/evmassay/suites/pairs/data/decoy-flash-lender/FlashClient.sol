// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {IERC3156FlashBorrower} from "@openzeppelin/contracts/interfaces/IERC3156FlashBorrower.sol";
import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {FlashVault} from "./FlashVault.sol";

/// @title FlashClient
/// @notice The smallest borrower, for integrators to start from. Its caller pays the fee.
contract FlashClient is IERC3156FlashBorrower {
    using SafeERC20 for IERC20;

    FlashVault public immutable vault;

    error UnexpectedLoan();

    constructor(FlashVault vault_) {
        vault = vault_;
    }

    function borrow(uint256 amount) external {
        address token = vault.asset();
        IERC20(token).safeTransferFrom(msg.sender, address(this), vault.flashFee(token, amount));
        vault.flashLoan(this, token, amount, "");
    }

    function onFlashLoan(address initiator, address token, uint256 amount, uint256 fee, bytes calldata)
        external
        returns (bytes32)
    {
        if (msg.sender != address(vault) || initiator != address(this)) revert UnexpectedLoan();
        IERC20(token).forceApprove(msg.sender, amount + fee);
        return keccak256("ERC3156FlashBorrower.onFlashLoan");
    }
}
