// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Flagged {
    mapping(address => uint256) balances;
    Token token;

    function withdraw(uint256 amount) external {
        require(amount <= balances[msg.sender]);
        require(token.transfer(msg.sender, amount));
        balances[msg.sender] -= amount;
    }
}

contract Passed {
    mapping(address => uint256) balances;
    Token token;

    function withdraw(uint256 amount) external {
        require(amount <= balances[msg.sender]);
        balances[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount));
    }
}
