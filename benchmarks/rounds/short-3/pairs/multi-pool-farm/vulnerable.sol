// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract MultiPoolFarm {
    struct Pool { IERC20 token; uint256 rate; uint256 last; uint256 end; uint256 acc; uint256 staked; }
    struct User { uint256 amount; uint256 debt; }
    IERC20 public immutable reward;
    address public immutable owner = msg.sender;
    uint256 public unallocated;
    Pool[] public pools;
    mapping(uint256 => mapping(address => User)) public users;

    constructor(IERC20 r) { reward = r; }

    function addPool(IERC20 token, uint256 rate, uint256 duration) external {
        require(msg.sender == owner, "auth");
        require(reward.transferFrom(msg.sender, address(this), rate * duration), "transfer");
        pools.push(Pool(token, rate, block.timestamp, block.timestamp + duration, 0, 0));
    }

    function recoverUnallocated() external {
        uint256 amount = unallocated;
        unallocated = 0;
        require(reward.transfer(owner, amount), "transfer");
    }

    function deposit(uint256 pid, uint256 amount) external {
        require(pools[pid].token.transferFrom(msg.sender, address(this), amount), "transfer");
        _setStake(pid, users[pid][msg.sender].amount + amount);
    }

    function withdraw(uint256 pid, uint256 amount) external {
        _setStake(pid, users[pid][msg.sender].amount - amount);
        require(pools[pid].token.transfer(msg.sender, amount), "transfer");
    }

    function emergencyWithdraw(uint256 pid) external {
        Pool storage p = _update(pid);
        User memory u = users[pid][msg.sender];
        delete users[pid][msg.sender];
        unallocated += (u.amount * p.acc - u.debt) / 1e24;
        require(p.token.transfer(msg.sender, u.amount), "transfer");
    }

    function _setStake(uint256 pid, uint256 amount) internal {
        Pool storage p = _update(pid);
        User storage u = users[pid][msg.sender];
        uint256 pending = (u.amount * p.acc - u.debt) / 1e24;
        p.staked = p.staked + amount - u.amount;
        u.amount = amount;
        u.debt = amount * p.acc;
        if (pending > 0) require(reward.transfer(msg.sender, pending), "transfer");
    }

    function _update(uint256 pid) internal returns (Pool storage p) {
        p = pools[pid];
        uint256 t = block.timestamp < p.end ? block.timestamp : p.end;
        uint256 emitted = (t - p.last) * p.rate;
        if (p.staked > 0) p.acc += emitted * 1e24 / p.staked;
        else unallocated += emitted;
        p.last = t;
    }
}
