// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract MilestoneFund {
    address public immutable reviewer = msg.sender;
    address public immutable builder;
    uint256 public immutable closesAt;
    uint256 public raised;
    uint256 public remaining;
    uint256 public approved;
    uint256 public builderCredit;
    bool public abandoned;
    mapping(address => uint256) public pledged;

    constructor(address builder_) {
        builder = builder_;
        closesAt = block.timestamp + 14 days;
    }

    function pledge() external payable {
        require(block.timestamp < closesAt && !abandoned, "closed");
        pledged[msg.sender] += msg.value;
        raised += msg.value;
        remaining += msg.value;
    }

    function approveMilestone() external {
        require(msg.sender == reviewer, "not reviewer");
        require(block.timestamp >= closesAt && !abandoned && approved < 5, "not open");
        uint256 tranche = remaining / (5 - approved++);
        remaining -= tranche;
        builderCredit += tranche;
    }

    function draw() external {
        require(msg.sender == builder, "not builder");
        uint256 amount = builderCredit;
        builderCredit = 0;
        _pay(builder, amount);
    }

    function abandon() external {
        require(msg.sender == reviewer || block.timestamp > closesAt + 365 days, "not allowed");
        abandoned = true;
    }

    function refund() external {
        uint256 share = pledged[msg.sender];
        require(abandoned && share > 0, "no refund");
        uint256 amount = remaining * share / raised;
        pledged[msg.sender] = 0;
        remaining -= amount;
        _pay(msg.sender, amount);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
