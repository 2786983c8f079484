// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {StandInToken} from "./StandInToken.sol";

/// A plain ERC-20 with six decimals, as USDC has.
contract StandInSixDecimals is StandInToken {
    function decimals() external pure override returns (uint8) {
        return 6;
    }
}
