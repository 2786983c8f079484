// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Covered {
    uint256 private count;

    function step(bytes32 secret) external {
        count += 1; // always
        if (keccak256(abi.encode(secret)) == bytes32(uint256(1))) {
            count = 99; // never
        }
    }

    function fail() external {
        count += 2; // before a revert
        revert("always");
    }
}
