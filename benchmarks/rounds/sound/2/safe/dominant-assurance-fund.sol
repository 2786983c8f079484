// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Dominant assurance crowdfund. On success the founder gains all pledges. On failure backers
// get their pledge back plus a time-weighted bonus, which the founder loses on purpose.
contract DominantAssuranceFund {
    uint256 public constant DURATION = 30 days;
    address public immutable founder;
    uint256 public immutable goal;
    uint256 public immutable deadline;
    uint256 public raised;
    uint256 public bonusOwed;
    uint256 public immutable bond;
    bool public founderPaid;
    mapping(address => uint256) public refundable;

    constructor(uint128 goal_) payable {
        require(goal_ > 0 && msg.value > 0, "bad terms");
        founder = msg.sender;
        goal = goal_;
        bond = msg.value;
        deadline = block.timestamp + DURATION;
    }

    function back() external payable {
        require(block.timestamp < deadline && msg.value > 0, "bad pledge");
        // While raised < goal, the bonuses cannot add up to more than the bond.
        uint256 bonus = bond * msg.value * (deadline - block.timestamp) / (goal * DURATION);
        raised += msg.value;
        bonusOwed += bonus;
        refundable[msg.sender] += msg.value + bonus;
    }

    function refund(address to) external {
        require(block.timestamp >= deadline && raised < goal, "not failed");
        uint256 amount = refundable[msg.sender];
        require(amount > 0, "nothing owed");
        refundable[msg.sender] = 0;
        _send(to, amount);
    }

    function founderCollect(address to) external {
        require(msg.sender == founder && block.timestamp >= deadline && !founderPaid, "cannot collect");
        founderPaid = true;
        _send(to, raised >= goal ? raised + bond : bond - bonusOwed);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
