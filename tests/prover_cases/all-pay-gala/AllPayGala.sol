// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// Every bid is a gift to the charity. The largest total gift takes the sponsor's prize.
contract AllPayGala {
    address public immutable charity;
    uint256 public prize;
    uint256 public endsAt = block.timestamp + 1 days;
    address public leader = msg.sender;
    mapping(address => uint256) public given;
    mapping(address => uint256) public claimable;

    constructor(address charity_) payable {
        charity = charity_;
        prize = msg.value;
    }

    /// Reverts, costing nothing, unless it takes the lead by a full step.
    function raise() external payable {
        require(block.timestamp < endsAt, "over");
        uint256 total = given[msg.sender] + msg.value;
        require(total >= given[leader] + 0.1 ether, "does not lead");
        given[msg.sender] = total;
        leader = msg.sender;
        claimable[charity] += msg.value;
        if (endsAt < block.timestamp + 1 hours) endsAt = block.timestamp + 1 hours;
    }

    function award() external {
        require(block.timestamp >= endsAt, "running");
        claimable[leader] += prize;
        prize = 0;
    }

    function claim() external {
        uint256 amount = claimable[msg.sender];
        require(amount > 0, "nothing due");
        claimable[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "payment failed");
    }
}
