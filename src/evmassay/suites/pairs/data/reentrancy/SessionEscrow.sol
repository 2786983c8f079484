// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Prepaid credit for a tutoring marketplace. Students top up, book sessions, and take back what is left.
contract SessionEscrow {
    struct Booking {
        address student;
        address tutor;
        uint128 price;
        uint64 startsAt;
        bool settled;
    }

    uint256 public constant DISPUTE_WINDOW = 2 days;
    uint256 public constant MIN_TOP_UP = 10 gwei;

    mapping(address => uint256) public credit;
    mapping(address => uint128) public hourlyRate;
    Booking[] public bookings;

    event ToppedUp(address indexed account, uint256 amount);
    event Booked(uint256 indexed bookingId, address indexed student, address indexed tutor);
    event Settled(uint256 indexed bookingId, address paidTo);
    event CashedOut(address indexed account, uint256 amount);

    function setRate(uint128 rate) external {
        hourlyRate[msg.sender] = rate;
    }

    function topUp() external payable {
        require(msg.value >= MIN_TOP_UP, "amount too small");
        credit[msg.sender] += msg.value;
        emit ToppedUp(msg.sender, msg.value);
    }

    function book(address tutor, uint64 startsAt, uint128 agreedRate) external returns (uint256 bookingId) {
        require(agreedRate > 0 && hourlyRate[tutor] == agreedRate, "rate not offered");
        require(startsAt > block.timestamp, "start has passed");
        require(credit[msg.sender] >= agreedRate, "not enough credit");
        credit[msg.sender] -= agreedRate;
        bookingId = bookings.length;
        bookings.push(Booking(msg.sender, tutor, agreedRate, startsAt, false));
        emit Booked(bookingId, msg.sender, tutor);
    }

    /// A student may cancel until the session starts, and a tutor until it is settled.
    function cancel(uint256 bookingId) external {
        Booking storage booking = bookings[bookingId];
        bool inTime = msg.sender == booking.student && block.timestamp < booking.startsAt;
        require(inTime || msg.sender == booking.tutor, "cannot cancel");
        _settle(bookingId, booking.student);
    }

    function complete(uint256 bookingId) external {
        Booking storage booking = bookings[bookingId];
        require(block.timestamp >= booking.startsAt + DISPUTE_WINDOW, "too early");
        _settle(bookingId, booking.tutor);
    }

    /// Pays out all of the caller's credit.
    function cashOut() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
        credit[msg.sender] = 0;
        emit CashedOut(msg.sender, amount);
    }

    function _settle(uint256 bookingId, address payee) private {
        Booking storage booking = bookings[bookingId];
        require(!booking.settled, "already settled");
        booking.settled = true;
        credit[payee] += booking.price;
        emit Settled(bookingId, payee);
    }
}
