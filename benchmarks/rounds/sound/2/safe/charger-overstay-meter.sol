// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Charging bay meter. Drivers pay the operator by the second. One who has not checked out after
// four hours loses the whole deposit; the outsider who reports it gains a fifth of the fine.
contract ChargerOverstayMeter {
    struct Session { address driver; uint256 since; }

    uint256 public constant RATE = 500 gwei;
    uint256 public constant LIMIT = 4 hours;
    uint256 public constant FINE = 0.02 ether;
    uint256 public constant DEPOSIT = RATE * LIMIT + FINE;
    address public immutable operator;
    uint256 public immutable bays;
    mapping(uint256 => Session) public sessions;
    mapping(address => uint256) public credit;

    constructor(uint256 bays_) {
        require(bays_ > 0, "no bays");
        operator = msg.sender;
        bays = bays_;
    }

    function plugIn(uint256 bay) external payable {
        require(bay < bays && sessions[bay].driver == address(0), "unavailable");
        require(msg.value == DEPOSIT, "wrong deposit");
        sessions[bay] = Session(msg.sender, block.timestamp);
    }

    function checkOut(uint256 bay) external {
        Session memory s = sessions[bay];
        require(msg.sender == s.driver && block.timestamp <= s.since + LIMIT, "cannot check out");
        delete sessions[bay];
        uint256 used = block.timestamp - s.since;
        uint256 cost = RATE * (used < 15 minutes ? 15 minutes : used);
        credit[operator] += cost;
        credit[msg.sender] += DEPOSIT - cost;
    }

    function report(uint256 bay) external {
        Session memory s = sessions[bay];
        require(s.driver != address(0) && block.timestamp > s.since + LIMIT, "no overstay");
        delete sessions[bay];
        credit[msg.sender] += FINE / 5;
        credit[operator] += DEPOSIT - FINE / 5;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
