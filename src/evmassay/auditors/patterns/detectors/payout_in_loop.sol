// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    address payable[] members;

    function share() external payable {
        uint256 each = msg.value / members.length;
        for (uint256 i; i < members.length; i++) members[i].transfer(each);
    }
}

contract Passed {
    address[] members;
    mapping(address => uint256) balances;

    function share() external payable {
        uint256 each = msg.value / members.length;
        for (uint256 i; i < members.length; i++) balances[members[i]] += each;
    }
}
