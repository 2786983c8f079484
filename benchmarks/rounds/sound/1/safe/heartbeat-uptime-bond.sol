// SPDX-License-Identifier: MIT
// An operator bonds ten penalties against posting a heartbeat in each of 90 days. For each day missed,
// the first watcher to say so earns a fifth of a penalty and the client gets the rest.

pragma solidity ^0.8.20;

contract HeartbeatUptimeBond {
    uint256 public constant PENALTY = 0.1 ether;
    uint256 public constant DAYS = 90;
    address public immutable operator;
    address public immutable client;
    uint256 public start;
    uint256 public bond;
    mapping(uint256 => bool) public accounted;
    mapping(address => uint256) public owed;

    constructor(address c) {
        require(c != address(0), "zero client");
        operator = msg.sender; client = c;
    }

    function begin() external payable {
        require(msg.sender == operator && start == 0 && msg.value == 10 * PENALTY, "cannot begin");
        start = block.timestamp;
        bond = msg.value;
    }

    function today() public view returns (uint256) {
        require(start != 0, "not begun");
        return (block.timestamp - start) / 1 days;
    }

    function beat() external {
        require(msg.sender == operator, "not operator");
        accounted[today()] = true;
    }

    function flag(uint256 day) external {
        require(day < today() && day < DAYS && !accounted[day] && bond >= PENALTY, "no penalty due");
        accounted[day] = true;
        bond -= PENALTY;
        owed[msg.sender] += PENALTY / 5;
        owed[client] += PENALTY - PENALTY / 5;
    }

    function release() external {
        require(today() >= DAYS + 14, "claims still open");
        owed[operator] += bond;
        bond = 0;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
