// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Crowdfund {
    struct Campaign { address creator; uint256 goal; uint256 deadline; uint256 raised; bool collected; }

    IERC20 public immutable token;
    Campaign[] public campaigns;
    mapping(uint256 => mapping(address => uint256)) public pledged;

    constructor(IERC20 token_) {
        token = token_;
    }

    function launch(uint256 goal, uint256 duration) external returns (uint256) {
        require(goal > 0 && duration >= 1 days && duration <= 90 days, "bad campaign");
        campaigns.push(Campaign(msg.sender, goal, block.timestamp + duration, 0, false));
        return campaigns.length - 1;
    }

    function pledge(uint256 id, uint256 amount) external {
        Campaign storage c = campaigns[id];
        require(block.timestamp < c.deadline, "ended");
        c.raised += amount;
        pledged[id][msg.sender] += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function unpledge(uint256 id, uint256 amount) external {
        Campaign memory c = campaigns[id];
        require(block.timestamp < c.deadline, "ended");
        c.raised -= amount;
        pledged[id][msg.sender] -= amount;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }

    function collect(uint256 id) external {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.creator && !c.collected, "not allowed");
        require(block.timestamp >= c.deadline && c.raised >= c.goal, "not funded");
        c.collected = true;
        require(token.transfer(msg.sender, c.raised), "transfer failed");
    }

    function refund(uint256 id) external {
        Campaign memory c = campaigns[id];
        require(block.timestamp >= c.deadline && c.raised < c.goal, "not failed");
        uint256 amount = pledged[id][msg.sender];
        pledged[id][msg.sender] = 0;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }
}
