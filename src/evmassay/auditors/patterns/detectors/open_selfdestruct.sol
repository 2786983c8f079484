// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    address owner = msg.sender;

    function close() external {
        selfdestruct(payable(owner));
    }
}

contract Passed {
    address owner = msg.sender;

    function close() external {
        if (msg.sender != owner) revert();
        selfdestruct(payable(owner));
    }
}
