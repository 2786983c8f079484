// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

interface IRoutine {
    function perform() external;
}

/// A wallet with standing orders. The owner schedules routines, and any keeper may run one that is due.
contract AutomatedWallet {
    struct Schedule {
        uint64 period;
        uint64 lastRun;
    }

    uint256 public constant SHORTEST_PERIOD = 6 hours;

    address public immutable owner;
    mapping(address => Schedule) public schedules;

    event Scheduled(address indexed routine, uint64 period);
    event Unscheduled(address indexed routine);
    event Ran(address indexed routine, address indexed keeper);

    modifier onlyOwner() {
        require(msg.sender == owner, "not the owner");
        _;
    }

    constructor() payable {
        owner = msg.sender;
    }

    receive() external payable {}

    function transferOut(address payee, uint256 amount) external onlyOwner {
        (bool sent,) = payee.call{value: amount}("");
        require(sent, "payment failed");
    }

    function schedule(address routine, uint64 period) external onlyOwner {
        require(routine.code.length > 0, "not a contract");
        require(period >= SHORTEST_PERIOD, "period too short");
        schedules[routine] = Schedule(period, uint64(block.timestamp));
        emit Scheduled(routine, period);
    }

    function unschedule(address routine) external onlyOwner {
        delete schedules[routine];
        emit Unscheduled(routine);
    }

    function isDue(address routine) public view returns (bool) {
        Schedule memory entry = schedules[routine];
        return block.timestamp >= uint256(entry.lastRun) + entry.period;
    }

    function run(address routine) external {
        require(isDue(routine), "not due");
        schedules[routine].lastRun = uint64(block.timestamp);
        (bool done,) = routine.delegatecall(abi.encodeCall(IRoutine.perform, ()));
        require(done, "routine failed");
        emit Ran(routine, msg.sender);
    }
}
