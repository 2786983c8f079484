// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// Holds a client's payment until the work is approved or an arbiter rules.
contract FreelanceEscrow {
    enum State { None, Funded, Delivered, Awarded, Closed }

    struct Job {
        address client;
        address worker;
        uint256 amount;
        uint256 deadline;
        State state;
    }

    address public immutable arbiter;
    uint256 public jobCount;
    mapping(uint256 => Job) public jobs;

    constructor(address arbiter_) {
        arbiter = arbiter_;
    }

    function hire(address worker, uint256 term) external payable returns (uint256 id) {
        require(msg.value > 0 && term >= 1 days, "bad terms");
        id = ++jobCount;
        jobs[id] = Job(msg.sender, worker, msg.value, block.timestamp + term, State.Funded);
    }

    function deliver(uint256 id) external {
        Job storage j = jobs[id];
        require(msg.sender == j.worker && j.state == State.Funded, "cannot deliver");
        require(block.timestamp <= j.deadline, "late");
        j.state = State.Delivered;
    }

    function decide(uint256 id, bool accepted) external {
        Job storage j = jobs[id];
        require(j.state == State.Delivered, "not delivered");
        require(msg.sender == arbiter || (accepted && msg.sender == j.client), "not allowed");
        j.state = accepted ? State.Awarded : State.Funded;
    }

    function collect(uint256 id) external {
        Job storage j = jobs[id];
        require(msg.sender == j.worker && j.state == State.Awarded, "cannot collect");
        j.state = State.Closed;
        _pay(j.worker, j.amount);
    }

    function reclaim(uint256 id) external {
        Job storage j = jobs[id];
        require(msg.sender == j.client && block.timestamp > j.deadline, "cannot reclaim");
        require(j.state != State.Delivered && j.state != State.Closed, "wrong state");
        j.state = State.Closed;
        _pay(j.client, j.amount);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "ether transfer failed");
    }
}
