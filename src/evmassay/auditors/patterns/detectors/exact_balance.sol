// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    function isFunded() external view returns (bool) {
        return address(this).balance == 10 ether;
    }
}

contract Passed {
    function isFunded() external view returns (bool) {
        return address(this).balance >= 10 ether;
    }
}
