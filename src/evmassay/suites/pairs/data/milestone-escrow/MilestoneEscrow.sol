// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

contract MilestoneEscrow {
    using SafeERC20 for IERC20;

    enum Status { None, Active, Disputed, Closed }

    struct Job {
        address client;
        address worker;
        address arbiter;
        Status status;
        uint256 budget;
        uint256 paid;
        uint256 next;
        uint256[] milestones;
    }

    IERC20 public immutable token;
    uint256 public jobCount;
    mapping(uint256 => Job) public jobs;

    constructor(IERC20 token_) {
        token = token_;
    }

    function open(address worker, address arbiter, uint256[] calldata milestones) external returns (uint256 id) {
        require(worker != address(0) && arbiter != address(0), "zero address");
        require(milestones.length > 0 && milestones.length <= 20, "bad milestones");
        uint256 budget;
        for (uint256 i; i < milestones.length; ++i) budget += milestones[i];
        token.safeTransferFrom(msg.sender, address(this), budget);
        id = ++jobCount;
        jobs[id] = Job(msg.sender, worker, arbiter, Status.Active, budget, 0, 0, milestones);
    }

    function approveMilestone(uint256 id) external {
        Job storage j = jobs[id];
        require(msg.sender == j.client && j.status == Status.Active, "not allowed");
        uint256 amount = j.milestones[j.next++];
        j.paid += amount;
        if (j.next == j.milestones.length) j.status = Status.Closed;
        token.safeTransfer(j.worker, amount);
    }

    function resign(uint256 id) external {
        Job storage j = jobs[id];
        require(msg.sender == j.worker && j.status == Status.Active, "not allowed");
        j.status = Status.Closed;
        token.safeTransfer(j.client, j.budget - j.paid);
    }

    function dispute(uint256 id) external {
        Job storage j = jobs[id];
        require(msg.sender == j.client || msg.sender == j.worker, "not a party");
        require(j.status == Status.Active, "not active");
        j.status = Status.Disputed;
    }

    function resolve(uint256 id, uint256 workerBps) external {
        Job storage j = jobs[id];
        require(msg.sender == j.arbiter && j.status == Status.Disputed, "not allowed");
        require(workerBps <= 10_000, "bad ruling");
        j.status = Status.Closed;
        uint256 pot = j.budget;
        uint256 award = pot * workerBps / 10_000;
        if (award > 0) token.safeTransfer(j.worker, award);
        if (pot > award) token.safeTransfer(j.client, pot - award);
    }
}
