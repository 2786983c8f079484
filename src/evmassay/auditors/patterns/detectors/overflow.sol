// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.4.24;

contract Flagged {
    mapping(address => uint256) balances;

    function burn(uint256 amount) public {
        require(balances[msg.sender] - amount >= 0);
        balances[msg.sender] -= amount;
    }
}

contract Passed {
    mapping(address => uint256) balances;

    function burn(uint256 amount) public {
        require(balances[msg.sender] >= amount);
        balances[msg.sender] -= amount;
    }
}
