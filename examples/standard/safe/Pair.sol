// SPDX-License-Identifier: Apache-2.0
pragma solidity =0.5.16;

import {UniswapV2Factory} from "@uniswap/v2-core/contracts/UniswapV2Factory.sol";

/// A pair asks the factory that made it about fees, so it is audited as one that a factory makes.
contract Exchange is UniswapV2Factory {
    constructor() public UniswapV2Factory(msg.sender) {}
}
