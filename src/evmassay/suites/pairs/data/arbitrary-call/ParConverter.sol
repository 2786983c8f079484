// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

/// @title ParConverter
/// @notice The issuer's venue for turning its legacy token into the current one, one for one.
contract ParConverter {
    using SafeERC20 for IERC20;

    address public immutable issuer = msg.sender;
    IERC20 public immutable legacy;
    IERC20 public immutable current;

    error NotIssuer();

    constructor(IERC20 legacy_, IERC20 current_) {
        legacy = legacy_;
        current = current_;
    }

    function convert(uint256 amount) external {
        legacy.safeTransferFrom(msg.sender, issuer, amount);
        current.safeTransfer(msg.sender, amount);
    }

    function recall(uint256 amount) external {
        if (msg.sender != issuer) revert NotIssuer();
        current.safeTransfer(issuer, amount);
    }
}
