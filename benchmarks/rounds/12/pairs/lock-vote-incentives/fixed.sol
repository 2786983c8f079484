// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

contract LockVoting {
    struct Lock { address owner; uint256 amount; uint256 end; uint256 lastVoted; }

    IERC20 public immutable gov;
    IERC20 public immutable reward;
    Lock[] public locks;
    mapping(uint256 => mapping(address => uint256)) public poolVotes;
    mapping(uint256 => mapping(address => uint256)) public incentives;
    mapping(uint256 => mapping(address => mapping(address => uint256))) public userVotes;
    mapping(uint256 => mapping(address => mapping(address => uint256))) public sponsored;

    constructor(IERC20 gov_, IERC20 reward_) {
        gov = gov_;
        reward = reward_;
    }

    function epoch() public view returns (uint256) {
        return block.timestamp / 1 weeks;
    }

    function create(uint256 amount) external returns (uint256) {
        require(amount > 0, "zero");
        gov.safeTransferFrom(msg.sender, address(this), amount);
        locks.push(Lock(msg.sender, amount, (epoch() + 26) * 1 weeks, 0));
        return locks.length - 1;
    }

    function merge(uint256 fromId, uint256 toId) external {
        Lock storage a = locks[fromId];
        Lock storage b = locks[toId];
        require(fromId != toId && a.owner == msg.sender && b.owner == msg.sender, "not allowed");
        b.amount += a.amount;
        if (a.end > b.end) b.end = a.end;
        if (a.lastVoted > b.lastVoted) b.lastVoted = a.lastVoted;
        delete locks[fromId];
    }

    function withdraw(uint256 id) external {
        Lock memory l = locks[id];
        require(l.owner == msg.sender && block.timestamp >= l.end, "locked");
        delete locks[id];
        gov.safeTransfer(msg.sender, l.amount);
    }

    function vote(uint256 id, address pool) external {
        Lock storage l = locks[id];
        uint256 e = epoch();
        require(l.owner == msg.sender && block.timestamp < l.end, "not allowed");
        require(l.lastVoted < e, "voted");
        l.lastVoted = e;
        poolVotes[e][pool] += l.amount;
        userVotes[e][pool][msg.sender] += l.amount;
    }

    function sponsor(address pool, uint256 amount) external {
        reward.safeTransferFrom(msg.sender, address(this), amount);
        incentives[epoch()][pool] += amount;
        sponsored[epoch()][pool][msg.sender] += amount;
    }

    function reclaim(uint256 e, address pool) external {
        require(e < epoch() && poolVotes[e][pool] == 0, "not allowed");
        uint256 amount = sponsored[e][pool][msg.sender];
        sponsored[e][pool][msg.sender] = 0;
        reward.safeTransfer(msg.sender, amount);
    }

    function claim(uint256 e, address pool) external {
        uint256 votes = userVotes[e][pool][msg.sender];
        require(e < epoch() && votes > 0, "nothing");
        userVotes[e][pool][msg.sender] = 0;
        reward.safeTransfer(msg.sender, incentives[e][pool] * votes / poolVotes[e][pool]);
    }
}
