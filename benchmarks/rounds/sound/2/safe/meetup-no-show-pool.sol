// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// RSVP deposits. Guests whom the trusted host checks in share the deposits that no-shows forfeit.
// If nobody is checked in, the event counts as cancelled and everybody is refunded.
contract MeetupNoShowPool {
    enum Guest { None, Booked, Present, Paid }

    address public immutable host;
    uint256 public immutable deposit;
    uint256 public immutable doorsOpen;
    uint256 public booked;
    uint256 public present;
    uint256 public paidCount;
    uint256 public pot;
    mapping(address => Guest) public status;

    constructor(uint256 deposit_, uint256 doorsOpen_) {
        require(deposit_ > 0 && doorsOpen_ > block.timestamp, "bad terms");
        host = msg.sender;
        deposit = deposit_;
        doorsOpen = doorsOpen_;
    }

    function rsvp() external payable {
        require(block.timestamp < doorsOpen && msg.value == deposit, "bad rsvp");
        require(status[msg.sender] == Guest.None, "already booked");
        status[msg.sender] = Guest.Booked;
        booked++;
        pot += msg.value;
    }

    function checkIn(address guest) external {
        require(msg.sender == host, "not host");
        require(block.timestamp >= doorsOpen && block.timestamp < doorsOpen + 1 days, "doors shut");
        require(status[guest] == Guest.Booked, "not booked");
        status[guest] = Guest.Present;
        present++;
    }

    function collect(address payable to) external {
        require(block.timestamp >= doorsOpen + 1 days && to != address(0), "cannot collect");
        require(status[msg.sender] == (present == 0 ? Guest.Booked : Guest.Present), "not entitled");
        uint256 share = pot / ((present == 0 ? booked : present) - paidCount);
        status[msg.sender] = Guest.Paid;
        paidCount++;
        pot -= share;
        (bool ok, ) = to.call{value: share}("");
        require(ok, "send failed");
    }
}
