// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// A savings circle: each month all pay in and one member takes the pot. Members post enough
/// security for every instalment. A missed one is taken from it, with a 10% fine for the recipient.
contract RotatingSavingsCircle {
    uint256 public constant INSTALMENT = 0.2 ether;
    uint256 public constant FINE = 0.02 ether;
    address[] public members;
    uint256 public immutable joinBy = block.timestamp + 14 days;
    uint256 public joined;
    uint256 public round;
    uint256 public roundEnd;
    mapping(address => bool) public invited;
    mapping(address => uint256) public security;
    mapping(uint256 => mapping(address => bool)) public paid;
    mapping(address => uint256) public credit;

    constructor(address[] memory list) {
        require(list.length >= 2 && list.length <= 12, "size");
        for (uint256 i; i < list.length; i++) {
            require(list[i] != address(0) && !invited[list[i]], "member");
            invited[list[i]] = true;
        }
        members = list;
    }

    function join() external payable {
        require(invited[msg.sender] && block.timestamp < joinBy, "denied");
        require(msg.value == members.length * (INSTALMENT + FINE), "security");
        invited[msg.sender] = false;
        security[msg.sender] = msg.value;
        if (++joined == members.length) roundEnd = block.timestamp + 30 days;
    }

    function contribute() external payable {
        require(block.timestamp < roundEnd && round < members.length, "no round");
        require(security[msg.sender] > 0 && !paid[round][msg.sender] && msg.value == INSTALMENT, "denied");
        paid[round][msg.sender] = true;
    }

    function closeRound() external {
        require(roundEnd != 0 && block.timestamp >= roundEnd && round < members.length, "not due");
        uint256 pot = members.length * INSTALMENT;
        for (uint256 i; i < members.length; i++) {
            if (paid[round][members[i]]) continue;
            security[members[i]] -= INSTALMENT + FINE;
            pot += FINE;
        }
        credit[members[round]] += pot;
        round++;
        roundEnd = block.timestamp + 30 days;
    }

    function releaseSecurity() external {
        require(round == members.length || (roundEnd == 0 && block.timestamp >= joinBy), "running");
        credit[msg.sender] += security[msg.sender];
        security[msg.sender] = 0;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
