// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Nightly cabin bookings. A guest who cancels loses 10%, 50% or 90% to the host, depending on
// notice. A host cancellation refunds in full.
contract CabinCancellationLadder {
    address public immutable host;
    uint256 public immutable rate;
    mapping(uint256 => address) public guestOf;
    mapping(uint256 => bool) public paidOut;
    mapping(address => uint256) public credit;

    constructor(uint256 rate_) {
        require(rate_ >= 100, "bad rate");
        host = msg.sender;
        rate = rate_;
    }

    function book(uint256 day) external payable {
        require(day * 1 days > block.timestamp && day * 1 days < block.timestamp + 365 days, "bad day");
        require(guestOf[day] == address(0) && msg.value == rate, "unavailable");
        guestOf[day] = msg.sender;
    }

    function cancel(uint256 day, uint256 maxFee) external {
        require(guestOf[day] == msg.sender && block.timestamp < day * 1 days, "cannot cancel");
        uint256 notice = day * 1 days - block.timestamp;
        uint256 fee = rate * (notice >= 30 days ? 10 : notice >= 7 days ? 50 : 90) / 100;
        require(fee <= maxFee, "fee too high");
        delete guestOf[day];
        credit[host] += fee;
        credit[msg.sender] += rate - fee;
    }

    function hostCancel(uint256 day) external {
        address guest = guestOf[day];
        require(msg.sender == host && guest != address(0) && !paidOut[day], "cannot cancel");
        delete guestOf[day];
        credit[guest] += rate;
    }

    function completeStay(uint256 day) external {
        require(block.timestamp >= (day + 2) * 1 days, "too early");
        require(guestOf[day] != address(0) && !paidOut[day], "nothing due");
        paidOut[day] = true;
        credit[host] += rate;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
