// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract VoteEscrow {
    struct Lock { address owner; uint256 amount; uint256 end; }

    uint256 public constant MAX_TIME = 4 * 365 days;
    IERC20 public immutable token;
    uint256 public lastId;
    mapping(uint256 => Lock) public locks;

    constructor(IERC20 token_) {
        token = token_;
    }

    function createLock(uint256 amount, uint256 duration) external returns (uint256 id) {
        require(amount > 0 && duration >= 1 weeks && duration <= MAX_TIME, "bad lock");
        id = ++lastId;
        locks[id] = Lock(msg.sender, amount, block.timestamp + duration);
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function depositFor(uint256 id, uint256 amount) external {
        require(locks[id].end > block.timestamp, "expired");
        locks[id].amount += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function merge(uint256 from, uint256 to) external {
        require(from != to, "same lock");
        Lock memory source = locks[from];
        Lock storage target = locks[to];
        require(source.owner == msg.sender, "not owner");
        require(target.owner != address(0), "bad target");
        delete locks[from];
        target.amount += source.amount;
        if (source.end > target.end) target.end = source.end;
    }

    function withdraw(uint256 id) external {
        Lock memory l = locks[id];
        require(l.owner == msg.sender, "not owner");
        require(block.timestamp >= l.end, "still locked");
        delete locks[id];
        require(token.transfer(msg.sender, l.amount), "transfer failed");
    }

    function votingPower(uint256 id) external view returns (uint256) {
        Lock storage l = locks[id];
        return l.end > block.timestamp ? l.amount * (l.end - block.timestamp) / MAX_TIME : 0;
    }
}
