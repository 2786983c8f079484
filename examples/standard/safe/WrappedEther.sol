// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.5.0;

import {WETH9} from "canonical-weth/contracts/WETH9.sol";

contract WrappedEther is WETH9 {}
