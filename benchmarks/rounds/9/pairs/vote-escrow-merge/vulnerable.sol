// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract VoteEscrow {
    using SafeTransfer for IERC20;

    struct Lock {
        address owner;
        uint256 amount;
        uint256 end;
    }

    uint256 public constant MAX_TIME = 208 weeks;
    uint256 public constant MAX_BONUS_BPS = 2_000;
    IERC20 public immutable token;
    uint256 public incentiveFund;
    uint256 public lockCount;
    mapping(uint256 => Lock) public locks;

    event Locked(uint256 indexed id, address indexed owner, uint256 amount, uint256 end);

    modifier onlyHolder(uint256 id) {
        require(locks[id].owner == msg.sender, "not holder");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function fundIncentives(uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        incentiveFund += amount;
    }

    function createLock(uint256 amount, uint256 duration, uint256 minBonus) external returns (uint256 id) {
        require(amount > 0 && duration >= 1 weeks && duration <= MAX_TIME, "input");
        token.safeTransferFrom(msg.sender, address(this), amount);
        uint256 bonus = amount * MAX_BONUS_BPS * duration / (MAX_TIME * 10_000);
        if (bonus > incentiveFund) bonus = incentiveFund;
        require(bonus >= minBonus, "bonus");
        incentiveFund -= bonus;
        id = _create(amount + bonus, block.timestamp + duration);
    }

    function extend(uint256 id, uint256 end) external onlyHolder(id) {
        require(end > locks[id].end && end <= block.timestamp + MAX_TIME, "end");
        locks[id].end = end;
    }

    function split(uint256 id, uint256 amount) external onlyHolder(id) returns (uint256) {
        Lock storage l = locks[id];
        require(amount > 0 && amount < l.amount, "amount");
        l.amount -= amount;
        return _create(amount, l.end);
    }

    function merge(uint256 fromId, uint256 toId) external onlyHolder(fromId) onlyHolder(toId) {
        require(fromId != toId, "same lock");
        Lock memory source = locks[fromId];
        Lock storage target = locks[toId];
        delete locks[fromId];
        target.amount += source.amount;
        emit Locked(toId, msg.sender, target.amount, target.end);
    }

    function transferLock(uint256 id, address to) external onlyHolder(id) {
        require(to != address(0), "zero");
        locks[id].owner = to;
    }

    function withdraw(uint256 id) external onlyHolder(id) {
        Lock memory l = locks[id];
        require(block.timestamp >= l.end, "locked");
        delete locks[id];
        token.safeTransfer(msg.sender, l.amount);
    }

    function votingPower(uint256 id) external view returns (uint256) {
        Lock memory l = locks[id];
        return l.end > block.timestamp ? l.amount * (l.end - block.timestamp) / MAX_TIME : 0;
    }

    function _create(uint256 amount, uint256 end) internal returns (uint256 id) {
        id = ++lockCount;
        locks[id] = Lock(msg.sender, amount, end);
        emit Locked(id, msg.sender, amount, end);
    }
}
