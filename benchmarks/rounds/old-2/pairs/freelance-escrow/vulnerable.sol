pragma solidity ^0.4.24;

contract FreelanceEscrow {
    enum State { Open, Disputed, Closed }
    struct Job { address client; address worker; uint fee; uint due; State state; }

    address public arbiter = msg.sender;
    Job[] public jobs;

    event Released(uint id);

    function hire(address worker, uint32 numDays) public payable returns (uint) {
        require(msg.value > 0 && worker != 0);
        return jobs.push(Job(msg.sender, worker, msg.value, now + uint(numDays) * 1 days, State.Open)) - 1;
    }

    function release(uint id) public {
        Job storage j = jobs[id];
        require(j.state == State.Open);
        require(msg.sender == j.client || now > j.due);
        j.state = State.Closed;
        j.worker.send(j.fee);
        Released(id);
    }

    function dispute(uint id) public {
        Job storage j = jobs[id];
        require(j.state == State.Open);
        require(msg.sender == j.client || msg.sender == j.worker);
        j.state = State.Disputed;
    }

    function rule(uint id, bool forWorker) public {
        Job storage j = jobs[id];
        require(msg.sender == arbiter && j.state == State.Disputed);
        j.state = State.Closed;
        address to = forWorker ? j.worker : j.client;
        require(to.call.value(j.fee)());
    }
}
