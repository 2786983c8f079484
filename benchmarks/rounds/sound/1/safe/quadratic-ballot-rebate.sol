// SPDX-License-Identifier: MIT
// Enrolled residents buy votes at a quadratic cost, and the takings are shared equally among all residents.
// Keen voters lose money and abstainers gain it, on purpose.

pragma solidity ^0.8.20;

contract QuadraticBallotRebate {
    uint256 public constant UNIT = 0.001 ether;
    address public immutable clerk;
    uint256 public immutable opens;
    uint256 public residents;
    uint256 public pot;
    uint256 public ayes;
    uint256 public noes;
    mapping(address => bool) public enrolled;
    mapping(address => bool) public voted;

    constructor() { clerk = msg.sender; opens = block.timestamp + 7 days; }

    function enrol(address who) external {
        require(msg.sender == clerk && block.timestamp < opens, "cannot enrol");
        require(who != address(0) && !enrolled[who], "bad resident");
        enrolled[who] = true;
        residents++;
    }

    function vote(bool aye, uint256 count) external payable {
        require(block.timestamp >= opens && block.timestamp < opens + 7 days, "poll closed");
        require(enrolled[msg.sender] && !voted[msg.sender], "no ballot");
        require(count > 0 && msg.value == count * count * UNIT, "wrong cost");
        voted[msg.sender] = true;
        pot += msg.value;
        if (aye) ayes += count;
        else noes += count;
    }

    function rebate(address to) external {
        require(block.timestamp >= opens + 7 days && enrolled[msg.sender], "no rebate");
        uint256 out = pot / residents;
        enrolled[msg.sender] = false;
        residents--;
        pot -= out;
        _send(to, out);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
