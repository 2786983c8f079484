// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Flagged {
    Token token;

    function pay(address from, address to, uint256 amount) external {
        require(token.transferFrom(from, to, amount));
    }
}

contract Passed {
    Token token;

    function pay(address from, address to, uint256 amount) external {
        require(from == msg.sender);
        require(token.transferFrom(from, to, amount));
    }
}
