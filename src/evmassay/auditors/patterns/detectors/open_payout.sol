// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    function sweep(address payable to) external {
        to.transfer(address(this).balance);
    }
}

contract Passed {
    mapping(address => uint256) balances;

    function withdraw(address payable to, uint256 amount) external {
        balances[msg.sender] -= amount;
        to.transfer(amount);
    }
}
