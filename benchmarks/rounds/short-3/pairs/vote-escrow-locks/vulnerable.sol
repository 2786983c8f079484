// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract VoteEscrow {
    struct Lock { uint256 amount; uint256 end; }
    uint256 public constant MAX_LOCK = 4 * 365 days;
    IERC20 public immutable token;
    uint256 public totalLocked;
    mapping(address => Lock) public locks;

    constructor(IERC20 t) { token = t; }

    function createLock(uint256 amount, uint256 duration) external {
        require(locks[msg.sender].amount == 0, "exists");
        require(duration >= 7 days, "short");
        _deposit(msg.sender, amount, duration);
    }

    function depositFor(address user, uint256 amount, uint256 duration) external {
        require(locks[user].end > block.timestamp, "no lock");
        _deposit(user, amount, duration);
    }

    function withdraw() external {
        Lock memory l = locks[msg.sender];
        require(block.timestamp >= l.end, "locked");
        delete locks[msg.sender];
        totalLocked -= l.amount;
        require(token.transfer(msg.sender, l.amount), "transfer");
    }

    function votingPower(address user) external view returns (uint256) {
        Lock memory l = locks[user];
        return l.end > block.timestamp ? l.amount * (l.end - block.timestamp) / MAX_LOCK : 0;
    }

    function _deposit(address user, uint256 amount, uint256 duration) internal {
        require(amount > 0 && duration <= MAX_LOCK, "params");
        Lock storage l = locks[user];
        l.amount += amount;
        totalLocked += amount;
        if (block.timestamp + duration > l.end) l.end = block.timestamp + duration;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
    }
}
