// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Guests stake on turning up. Those the host checks in share the stakes of those who stayed away.
contract NoShowMeetupDeposits {
    enum Guest { None, Registered, Attended, Paid }

    uint256 public constant STAKE = 0.05 ether;
    address public immutable host = msg.sender;
    uint256 public immutable startsAt;
    uint256 public registered;
    uint256 public attended;
    bool public cancelled;
    mapping(address => Guest) public guests;

    constructor(uint256 secondsAhead) {
        require(secondsAhead >= 2 days, "too soon");
        startsAt = block.timestamp + secondsAhead;
    }

    function rsvp() external payable {
        require(!cancelled && block.timestamp < startsAt, "closed");
        require(guests[msg.sender] == Guest.None && msg.value == STAKE, "bad rsvp");
        guests[msg.sender] = Guest.Registered;
        registered++;
    }

    function unregister() external {
        require(block.timestamp + 1 days < startsAt && guests[msg.sender] == Guest.Registered, "denied");
        guests[msg.sender] = Guest.None;
        registered--;
        _send(msg.sender, STAKE);
    }

    function cancel() external {
        require(msg.sender == host && block.timestamp < startsAt, "denied");
        cancelled = true;
    }

    function checkIn(address guest) external {
        require(msg.sender == host && !cancelled && guests[guest] == Guest.Registered, "denied");
        require(block.timestamp >= startsAt && block.timestamp < startsAt + 2 days, "window");
        guests[guest] = Guest.Attended;
        attended++;
    }

    function collect() external {
        require(cancelled || block.timestamp >= startsAt + 2 days, "early");
        require(guests[msg.sender] == (attended == 0 ? Guest.Registered : Guest.Attended), "nothing due");
        guests[msg.sender] = Guest.Paid;
        _send(msg.sender, attended == 0 ? STAKE : (registered * STAKE) / attended);
    }

    function _send(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
