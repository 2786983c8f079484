// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    mapping(address => uint256) balances;

    function withdraw() external {
        (bool sent, ) = msg.sender.call{value: balances[msg.sender]}("");
        require(sent);
        balances[msg.sender] = 0;
    }
}

contract PassedInOrder {
    mapping(address => uint256) balances;

    function withdraw() external {
        uint256 amount = balances[msg.sender];
        delete balances[msg.sender];
        (bool sent, ) = msg.sender.call{value: amount}("");
        require(sent);
    }
}

contract PassedLocked {
    mapping(address => uint256) balances;
    bool busy;

    modifier alone() {
        require(!busy);
        busy = true;
        _;
        busy = false;
    }

    function withdraw() external alone {
        (bool sent, ) = msg.sender.call{value: balances[msg.sender]}("");
        require(sent);
        balances[msg.sender] = 0;
    }
}
