// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract SplittableVesting {
    struct Grant { address holder; uint256 total; uint256 released; uint256 start; uint256 duration; }
    IERC20 public immutable token;
    Grant[] public grants;

    constructor(IERC20 t) { token = t; }

    function create(address holder, uint256 total, uint256 duration) external returns (uint256) {
        require(holder != address(0) && total > 0 && duration > 0, "params");
        require(token.transferFrom(msg.sender, address(this), total), "transfer");
        grants.push(Grant(holder, total, 0, block.timestamp, duration));
        return grants.length - 1;
    }

    function releasable(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        uint256 elapsed = block.timestamp - g.start;
        uint256 vested = elapsed >= g.duration ? g.total : g.total * elapsed / g.duration;
        return vested > g.released ? vested - g.released : 0;
    }

    function release(uint256 id) external {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "holder");
        uint256 amount = releasable(id);
        g.released += amount;
        require(token.transfer(msg.sender, amount), "transfer");
    }

    function split(uint256 id, address to, uint256 amount) external returns (uint256) {
        Grant storage g = grants[id];
        require(msg.sender == g.holder && to != address(0), "holder");
        require(amount > 0 && amount < g.total, "amount");
        Grant memory part = Grant(to, amount, 0, g.start, g.duration);
        part.released = g.released * amount / g.total;
        g.released -= part.released;
        g.total -= amount;
        grants.push(part);
        return grants.length - 1;
    }
}
