// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.4.24;

contract Mortal {
    address private owner = msg.sender;
    uint256 public fee;

    constructor(uint256 fee_) public {
        fee = fee_;
    }

    function kill() public {
        require(msg.sender == owner);
        selfdestruct(owner);
    }
}
