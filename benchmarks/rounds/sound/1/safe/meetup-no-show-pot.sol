// SPDX-License-Identifier: MIT
// Guests stake ether to reserve a seat and the trusted host checks them in.
// No-shows forfeit their stake to those who came. If nobody is checked in, all are refunded.

pragma solidity ^0.8.20;

contract MeetupNoShowPot {
    enum Guest { None, Booked, Present, Paid }
    address public immutable host;
    uint256 public immutable stake;
    uint256 public immutable doors;
    uint256 public pot;
    uint256 public present;
    uint256 public paidOut;
    mapping(address => Guest) public guests;

    constructor(uint256 s, uint256 time) {
        require(s > 0 && time > block.timestamp, "bad event");
        host = msg.sender; stake = s; doors = time;
    }

    function book() external payable {
        require(block.timestamp < doors && msg.value == stake && guests[msg.sender] == Guest.None, "cannot book");
        guests[msg.sender] = Guest.Booked;
        pot += stake;
    }

    function checkIn(address who) external {
        require(msg.sender == host && guests[who] == Guest.Booked, "cannot check in");
        require(block.timestamp >= doors && block.timestamp < doors + 2 days, "wrong time");
        guests[who] = Guest.Present;
        present++;
    }

    function collect(address to) external {
        require(block.timestamp >= doors + 2 days, "too early");
        require(guests[msg.sender] == (present == 0 ? Guest.Booked : Guest.Present), "not entitled");
        uint256 out = present == 0 ? stake : pot / (present - paidOut);
        guests[msg.sender] = Guest.Paid;
        paidOut++;
        pot -= out;
        _send(to, out);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
