// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    mapping(address => uint256) balances;

    function credit(address[] calldata to) external payable {
        for (uint256 i; i < to.length; i++) balances[to[i]] += msg.value;
    }
}

contract Passed {
    mapping(address => uint256) balances;

    function credit(address[] calldata to) external payable {
        for (uint256 i; i < to.length; i++) balances[to[i]] += msg.value / to.length;
    }
}
