// SPDX-License-Identifier: MIT
// Dominant assurance contract. If the goal is met the founder takes the pledges; if not,
// backers get their money back, and first-week pledges earn 5% out of the bond the founder loses.

pragma solidity ^0.8.20;

contract RefundBonusCrowdfund {
    address public immutable founder;
    uint256 public immutable goal;
    uint256 public endsAt;
    uint256 public bond;
    uint256 public total;
    uint256 public bonuses;
    bool public closed;
    mapping(address => uint256) public refundable;
    mapping(address => uint256) public owed;

    constructor(uint256 g) {
        require(g >= 20 && g % 20 == 0, "bad goal");
        founder = msg.sender; goal = g;
    }

    function launch() external payable {
        require(msg.sender == founder && endsAt == 0 && msg.value == goal / 20, "cannot launch");
        bond = msg.value;
        endsAt = block.timestamp + 21 days;
    }

    function pledge() external payable {
        require(block.timestamp < endsAt && total < goal, "closed");
        require(msg.value > 0 && msg.value % 20 == 0, "use multiples of 20 wei");
        uint256 bonus = block.timestamp + 14 days < endsAt ? msg.value / 20 : 0;
        bonuses += bonus;
        refundable[msg.sender] += msg.value + bonus;
        total += msg.value;
    }

    function close() external {
        require(endsAt != 0 && block.timestamp >= endsAt && !closed, "cannot close");
        closed = true;
        owed[founder] += total >= goal ? total + bond : bond - bonuses;
    }

    function refund() external {
        require(block.timestamp >= endsAt && total < goal, "no refund");
        uint256 mine = refundable[msg.sender];
        delete refundable[msg.sender];
        owed[msg.sender] += mine;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
