pragma solidity ^0.4.24;

contract FreelanceEscrow {
    struct Job {
        address client;
        address worker;
        uint amount;
    }

    address public arbiter;
    mapping (bytes32 => Job) public jobs;

    event Funded(bytes32 id, address client, address worker, uint amount);
    event Closed(bytes32 id, address paidTo);

    constructor() public { arbiter = msg.sender; }

    // id is the order reference from the website
    function fund(bytes32 id, address worker) external payable {
        require(msg.value > 0 && worker != 0);
        Job storage j = jobs[id];
        require(j.client == 0);
        j.client = msg.sender;
        j.worker = worker;
        j.amount += msg.value;
        emit Funded(id, msg.sender, worker, msg.value);
    }

    function release(bytes32 id) external {
        require(msg.sender == jobs[id].client || msg.sender == arbiter);
        close(id, jobs[id].worker);
    }

    function giveBack(bytes32 id) external {
        require(msg.sender == jobs[id].worker || msg.sender == arbiter);
        close(id, jobs[id].client);
    }

    function close(bytes32 id, address to) private {
        uint amount = jobs[id].amount;
        require(amount > 0);
        delete jobs[id];
        to.transfer(amount);
        emit Closed(id, to);
    }
}
