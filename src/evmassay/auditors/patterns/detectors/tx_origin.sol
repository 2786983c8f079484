// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    address owner = msg.sender;
    uint256 fee;

    function setFee(uint256 next) external {
        require(tx.origin == owner);
        fee = next;
    }
}

contract Passed {
    address owner = msg.sender;
    uint256 fee;

    function setFee(uint256 next) external {
        require(msg.sender == owner && tx.origin == msg.sender);
        fee = next;
    }
}
