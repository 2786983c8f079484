// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {ERC20, ERC4626, IERC20} from "@openzeppelin/contracts/token/ERC20/extensions/ERC4626.sol";

contract OffsetVault is ERC4626 {
    constructor(IERC20 asset) ERC20("Shares", "SHR") ERC4626(asset) {}

    function _decimalsOffset() internal pure override returns (uint8) {
        return 3;
    }
}
