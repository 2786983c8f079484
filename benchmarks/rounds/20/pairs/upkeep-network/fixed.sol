// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IUpkeep {
    function performUpkeep(address sponsor, uint256 jobId) external;
}

contract UpkeepNetwork {
    struct Job {
        address sponsor;
        address target;
        uint256 gasLimit;
        uint256 interval;
        uint256 fee;
        uint256 balance;
        uint256 nextAt;
    }

    bool private entered;
    Job[] public jobs;
    mapping(address => uint256) public earnings;

    event Registered(uint256 indexed id, address indexed target);
    event Performed(uint256 indexed id, bool success);

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    function register(address target, uint256 gasLimit, uint256 interval, uint256 fee) external payable nonReentrant {
        require(target.code.length > 0 && target != address(this), "target");
        require(gasLimit >= 100_000 && gasLimit <= 5_000_000, "gas limit");
        require(interval >= 1 minutes && interval <= 365 days && fee > 0, "terms");
        jobs.push(Job(msg.sender, target, gasLimit, interval, fee, msg.value, block.timestamp));
        emit Registered(jobs.length - 1, target);
    }

    function topUp(uint256 id) external payable nonReentrant {
        require(jobs[id].sponsor != address(0), "no job");
        jobs[id].balance += msg.value;
    }

    function cancel(uint256 id) external nonReentrant {
        require(jobs[id].sponsor == msg.sender, "not sponsor");
        uint256 amount = jobs[id].balance;
        delete jobs[id];
        _send(amount);
    }

    function perform(uint256 id) external nonReentrant {
        Job storage j = jobs[id];
        require(j.sponsor != address(0) && block.timestamp >= j.nextAt, "not due");
        j.balance -= j.fee;
        j.nextAt = block.timestamp + j.interval;
        earnings[msg.sender] += j.fee;
        bytes memory data = abi.encodeCall(IUpkeep.performUpkeep, (j.sponsor, id));
        address target = j.target;
        uint256 gasLimit = j.gasLimit;
        bool success;
        require(gasleft() >= gasLimit * 64 / 63 + 20_000, "gas");
        assembly {
            success := call(gasLimit, target, 0, add(data, 32), mload(data), 0, 0)
        }
        emit Performed(id, success);
    }

    function collect() external nonReentrant {
        uint256 amount = earnings[msg.sender];
        earnings[msg.sender] = 0;
        _send(amount);
    }

    function _send(uint256 amount) private {
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send");
    }
}
