// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract VoteEscrow {
    struct Lock {
        uint256 amount;
        uint256 end;
    }

    uint256 public constant MAX_TERM = 4 * 365 days;
    IERC20 public immutable token;
    mapping(address => Lock) public locks;

    event Locked(address indexed account, uint256 amount, uint256 end);

    constructor(IERC20 token_) {
        token = token_;
    }

    function votingPower(address account) external view returns (uint256) {
        Lock memory l = locks[account];
        return l.end > block.timestamp ? l.amount * (l.end - block.timestamp) / MAX_TERM : 0;
    }

    function lockFor(address account, uint256 amount, uint256 term) external {
        require(account != address(0) && amount > 0 && term <= MAX_TERM, "terms");
        Lock storage l = locks[account];
        uint256 end = block.timestamp + term;
        if (end > l.end) l.end = end;
        l.amount += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        emit Locked(account, amount, l.end);
    }

    function withdraw() external {
        Lock memory l = locks[msg.sender];
        require(block.timestamp >= l.end, "locked");
        delete locks[msg.sender];
        require(token.transfer(msg.sender, l.amount), "transfer");
    }
}
