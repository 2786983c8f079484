// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Lockers {
    struct Rental { uint256 bond; uint256 due; }
    address public immutable operator = msg.sender;
    uint256 public constant TERM = 7 days;
    uint256 public constant RENT = 1 ether;
    mapping(address => Rental) public rentals;
    mapping(address => uint256) public credit;

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "nothing");
        credit[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "pay");
    }

    function rent() external payable {
        require(msg.value >= 0.1 ether && rentals[msg.sender].bond == 0, "bond");
        rentals[msg.sender] = Rental(msg.value, block.timestamp + TERM);
    }

    function handBack() external payable {
        require(rentals[msg.sender].bond > 0 && msg.value == RENT, "rent");
        credit[operator] += RENT;
        credit[msg.sender] += rentals[msg.sender].bond;
        delete rentals[msg.sender];
    }

    function reportOverdue(address renter) external {
        Rental memory r = rentals[renter];
        require(r.bond > 0 && block.timestamp > r.due, "not due");
        delete rentals[renter];
        credit[msg.sender] += r.bond / 2;
        credit[renter] += r.bond - r.bond / 2;
    }
}
