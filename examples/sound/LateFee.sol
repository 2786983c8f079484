// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// Holds a deposit for 30 days. Once it is overdue, anyone may close it and keep a quarter as a late fee.
/// It looks like theft, but the depositor loses only by letting the month pass.
contract LateFee {
    uint256 public constant TERM = 30 days;

    mapping(address => uint256) public held;
    mapping(address => uint256) public dueAt;

    function deposit() external payable {
        held[msg.sender] += msg.value;
        dueAt[msg.sender] = block.timestamp + TERM;
    }

    function withdraw() external {
        uint256 amount = held[msg.sender];
        delete held[msg.sender];
        delete dueAt[msg.sender];
        pay(msg.sender, amount);
    }

    function chargeLateFee(address holder) external {
        require(dueAt[holder] != 0 && block.timestamp > dueAt[holder], "not overdue");
        uint256 fee = held[holder] / 4;
        held[holder] -= fee;
        delete dueAt[holder];
        pay(msg.sender, fee);
    }

    function pay(address to, uint256 amount) private {
        (bool sent,) = to.call{value: amount}("");
        require(sent, "payment failed");
    }
}
