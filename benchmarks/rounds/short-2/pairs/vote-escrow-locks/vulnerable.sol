// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract VoteEscrowLocks {
    struct Lock {
        uint256 amount;
        uint256 end;
    }

    uint256 public constant MAX_TIME = 4 * 365 days;
    IERC20 public immutable token;
    uint256 public totalLocked;
    mapping(address => Lock) public locks;

    event Locked(address indexed account, uint256 amount, uint256 end);

    constructor(IERC20 token_) {
        token = token_;
    }

    function lockFor(address account, uint256 amount, uint256 duration) external {
        require(amount > 0 && duration <= MAX_TIME, "terms");
        Lock storage l = locks[account];
        uint256 end = ((block.timestamp + duration) / 1 weeks) * 1 weeks;
        if (end > l.end) l.end = end;
        require(l.end > block.timestamp, "expired");
        l.amount += amount;
        totalLocked += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        emit Locked(account, amount, l.end);
    }

    function withdraw() external {
        Lock memory l = locks[msg.sender];
        require(block.timestamp >= l.end, "locked");
        delete locks[msg.sender];
        totalLocked -= l.amount;
        require(token.transfer(msg.sender, l.amount), "transfer");
    }

    function votingPower(address account) external view returns (uint256) {
        Lock memory l = locks[account];
        if (l.end <= block.timestamp) return 0;
        return (l.amount * (l.end - block.timestamp)) / MAX_TIME;
    }
}
