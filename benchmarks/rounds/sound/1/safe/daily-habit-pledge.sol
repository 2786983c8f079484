// SPDX-License-Identifier: MIT
// A user stakes ether on checking in each day. Each day kept earns back its slice;
// each day missed is forfeited to a cause the user chose, on purpose.

pragma solidity ^0.8.20;

contract DailyHabitPledge {
    struct Pledge { address user; address cause; uint256 perDay; uint256 start; uint256 length; uint256 kept; uint256 nextDay; }
    Pledge[] public pledges;
    mapping(address => uint256) public owed;

    event Closed(uint256 indexed id, uint256 forfeited);

    function pledge(address cause, uint256 length) external payable returns (uint256) {
        require(cause != address(0) && cause != address(this), "bad cause");
        require(length > 0 && length <= 365, "bad length");
        require(msg.value > 0 && msg.value % length == 0, "uneven stake");
        pledges.push(Pledge(msg.sender, cause, msg.value / length, block.timestamp, length, 0, 0));
        return pledges.length - 1;
    }

    function checkIn(uint256 id) external {
        Pledge storage p = pledges[id];
        require(msg.sender == p.user, "not yours");
        uint256 day = (block.timestamp - p.start) / 1 days;
        require(day >= p.nextDay && day < p.length, "not due");
        p.nextDay = day + 1;
        p.kept++;
        owed[msg.sender] += p.perDay;
    }

    function close(uint256 id) external {
        Pledge memory p = pledges[id];
        require(p.user != address(0) && block.timestamp >= p.start + p.length * 1 days, "cannot close");
        delete pledges[id];
        uint256 lost = (p.length - p.kept) * p.perDay;
        owed[p.cause] += lost;
        emit Closed(id, lost);
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
