// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    function fee(uint256 amount, uint256 rate) external pure returns (uint256) {
        return amount / 10_000 * rate;
    }
}

contract Passed {
    function fee(uint256 amount, uint256 rate) external pure returns (uint256) {
        return amount * rate / 10_000;
    }
}
