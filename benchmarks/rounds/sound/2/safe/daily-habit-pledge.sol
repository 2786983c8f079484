// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Commitment device. A user stakes an amount per day and earns it back by checking in that day.
// Stakes for missed days are forfeited on purpose to a rival the user names.
contract DailyHabitPledge {
    struct Pledge {
        address owner;
        address rival;
        uint256 perDay;
        uint256 start;
        uint256 length;
        uint256 nextDay;
        uint256 left;
    }

    Pledge[] public pledges;
    mapping(address => uint256) public credit;

    function pledge(address rival, uint256 length) external payable returns (uint256) {
        require(rival != address(0) && rival != msg.sender, "bad rival");
        require(length > 0 && length <= 365, "bad length");
        require(msg.value > 0 && msg.value % length == 0, "uneven stake");
        pledges.push(Pledge(msg.sender, rival, msg.value / length, block.timestamp, length, 0, msg.value));
        return pledges.length - 1;
    }

    function checkIn(uint256 id) external {
        Pledge storage p = pledges[id];
        require(msg.sender == p.owner, "not owner");
        uint256 day = (block.timestamp - p.start) / 1 days;
        require(day >= p.nextDay && day < p.length, "no check-in due");
        p.nextDay = day + 1;
        p.left -= p.perDay;
        credit[msg.sender] += p.perDay;
    }

    function close(uint256 id) external {
        Pledge storage p = pledges[id];
        require(block.timestamp >= p.start + p.length * 1 days, "running");
        credit[p.rival] += p.left;
        p.left = 0;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
