// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Service-level bond. The provider must ping once in each day of the term.
// For every missed day the provider loses that day's slice of the bond to the customer.
contract UptimePenaltyBond {
    address public immutable provider;
    address public immutable customer;
    uint256 public immutable start;
    uint256 public immutable termDays;
    uint256 public immutable slice;
    uint256 public nextDay;
    mapping(address => uint256) public credit;

    constructor(address customer_, uint16 termDays_) payable {
        require(customer_ != address(0) && termDays_ > 0, "bad terms");
        require(msg.value > 0 && msg.value % termDays_ == 0, "uneven bond");
        provider = msg.sender;
        customer = customer_;
        start = block.timestamp;
        termDays = termDays_;
        slice = msg.value / termDays_;
    }

    function today() public view returns (uint256) {
        uint256 day = (block.timestamp - start) / 1 days;
        return day < termDays ? day : termDays;
    }

    function chargeMissedDays() public {
        uint256 day = today();
        if (day > nextDay) {
            credit[customer] += (day - nextDay) * slice;
            nextDay = day;
        }
    }

    function ping() external {
        require(msg.sender == provider, "not provider");
        chargeMissedDays();
        require(nextDay == today() && nextDay < termDays, "no ping due");
        nextDay++;
        credit[provider] += slice;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
