// Intended: guests stake a deposit, and those the host checks in share the deposits of those who did not come.
// Intended: if the host cancels or checks nobody in, every guest gets the deposit back.
pragma solidity ^0.8.20;

contract NoShowDeposits {
    enum Guest { None, Booked, Attended, Paid }
    struct Meetup { address host; uint256 stake; uint256 seats; uint256 start; uint256 booked; uint256 attended; bool cancelled; }

    Meetup[] public meetups;
    mapping(uint256 => mapping(address => Guest)) public guests;

    function create(uint256 stake, uint256 seats, uint256 start) external returns (uint256) {
        require(stake > 0 && seats > 0 && start > block.timestamp && start < block.timestamp + 365 days, "terms");
        meetups.push(Meetup(msg.sender, stake, seats, start, 0, 0, false));
        return meetups.length - 1;
    }

    function book(uint256 id) external payable {
        Meetup storage m = meetups[id];
        require(!m.cancelled && block.timestamp < m.start && m.booked < m.seats, "closed");
        require(msg.value == m.stake && guests[id][msg.sender] == Guest.None, "booking");
        guests[id][msg.sender] = Guest.Booked;
        m.booked += 1;
    }

    function unbook(uint256 id) external {
        Meetup storage m = meetups[id];
        require(block.timestamp + 1 days < m.start && guests[id][msg.sender] == Guest.Booked, "not allowed");
        guests[id][msg.sender] = Guest.None;
        m.booked -= 1;
        _send(msg.sender, m.stake);
    }

    function checkIn(uint256 id, address[] calldata list) external {
        Meetup storage m = meetups[id];
        require(msg.sender == m.host && !m.cancelled, "not allowed");
        require(block.timestamp >= m.start && block.timestamp < m.start + 3 days, "window");
        for (uint256 i; i < list.length; ++i) {
            require(guests[id][list[i]] == Guest.Booked, "not booked");
            guests[id][list[i]] = Guest.Attended;
        }
        m.attended += list.length;
    }

    function cancel(uint256 id) external {
        Meetup storage m = meetups[id];
        require(msg.sender == m.host && block.timestamp < m.start + 3 days, "not allowed");
        m.cancelled = true;
    }

    function collect(uint256 id) external {
        Meetup storage m = meetups[id];
        Guest g = guests[id][msg.sender];
        require(m.cancelled || block.timestamp >= m.start + 3 days, "too early");
        bool refundAll = m.cancelled || m.attended == 0;
        require(g == Guest.Attended || (refundAll && g == Guest.Booked), "nothing");
        guests[id][msg.sender] = Guest.Paid;
        _send(msg.sender, refundAll ? m.stake : m.stake * m.booked / m.attended);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
