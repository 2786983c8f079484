// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract GrantRegistry {
    struct Grant {
        address holder;
        uint64 start;
        uint64 duration;
        uint256 total;
        uint256 released;
    }

    IERC20 public immutable token;
    Grant[] public grants;

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(address holder, uint128 total, uint64 start, uint64 duration) external returns (uint256) {
        require(holder != address(0) && total > 0 && duration > 0, "bad grant");
        require(token.transferFrom(msg.sender, address(this), total), "transfer failed");
        grants.push(Grant(holder, start, duration, total, 0));
        return grants.length - 1;
    }

    function releasable(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp <= g.start) return 0;
        uint256 elapsed = block.timestamp - g.start;
        uint256 vested = elapsed >= g.duration ? g.total : g.total * elapsed / g.duration;
        return vested > g.released ? vested - g.released : 0;
    }

    function release(uint256 id) external {
        uint256 amount = releasable(id);
        grants[id].released += amount;
        require(token.transfer(grants[id].holder, amount), "transfer failed");
    }

    function split(uint256 id, address to, uint256 amount) external returns (uint256) {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        require(to != address(0) && amount > 0 && amount < g.total, "bad split");
        uint256 carried = (g.released * amount + g.total - 1) / g.total;
        g.released -= carried;
        g.total -= amount;
        grants.push(Grant(to, g.start, g.duration, amount, carried));
        return grants.length - 1;
    }
}
