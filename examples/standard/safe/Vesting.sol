// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {VestingWallet} from "@openzeppelin/contracts/finance/VestingWallet.sol";

contract Vesting is VestingWallet {
    constructor(address beneficiary, uint64 startTimestamp, uint64 durationSeconds)
        payable
        VestingWallet(beneficiary, startTimestamp, durationSeconds)
    {}
}
