// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract LockerBeacon {
    address public immutable governor = msg.sender;
    address public implementation;
    address public scheduled;
    uint256 public eta;
    mapping(address => address) public lockerOf;

    event Scheduled(address indexed proposer, address logic, uint256 eta);

    constructor(address logic) {
        implementation = logic;
    }

    function schedule(address proposer, address logic) external {
        require(proposer == governor, "not governor");
        require(logic.code.length > 0, "not a contract");
        scheduled = logic;
        eta = block.timestamp + 1 hours;
        emit Scheduled(proposer, logic, eta);
    }

    function activate() external {
        require(scheduled != address(0) && block.timestamp >= eta, "not ready");
        implementation = scheduled;
        scheduled = address(0);
    }

    function createLocker(uint256 term) external returns (address locker) {
        require(lockerOf[msg.sender] == address(0) && term <= 365 days, "not allowed");
        locker = address(new LockerProxy());
        lockerOf[msg.sender] = locker;
        Locker(locker).initialize(msg.sender, block.timestamp + term);
    }
}

contract LockerProxy {
    LockerBeacon private immutable beacon = LockerBeacon(msg.sender);

    fallback() external payable {
        address target = beacon.implementation();
        assembly {
            calldatacopy(0, 0, calldatasize())
            let ok := delegatecall(gas(), target, 0, calldatasize(), 0, 0)
            returndatacopy(0, 0, returndatasize())
            if iszero(ok) { revert(0, returndatasize()) }
            return(0, returndatasize())
        }
    }
}

contract Locker {
    address public holder;
    uint256 public opensAt;

    constructor() {
        holder = address(1);
    }

    function initialize(address holder_, uint256 opensAt_) external {
        require(holder == address(0), "initialized");
        holder = holder_;
        opensAt = opensAt_;
    }

    function save() external payable {
        require(msg.sender == holder, "not holder");
    }

    function empty() external {
        require(msg.sender == holder && block.timestamp >= opensAt, "closed");
        _pay(holder, address(this).balance);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}

contract LockerLite {
    address private immutable holder = msg.sender;

    function empty() external {
        require(msg.sender == holder, "closed");
        payable(holder).transfer(address(this).balance);
    }
}
