// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

contract Till {
    mapping(address => uint256) public creditOf;

    function payIn() external payable {
        creditOf[msg.sender] += msg.value;
    }

    function refundCredit(address owner) external {
        uint256 amount = creditOf[owner];
        creditOf[owner] = 0;
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent);
    }
}
