// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract VestingGrants {
    struct Grant {
        address holder;
        uint256 total;
        uint256 released;
        uint256 start;
        uint256 duration;
    }

    IERC20 public immutable token;
    Grant[] public grants;

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(address holder, uint256 total, uint256 duration) external returns (uint256) {
        require(holder != address(0) && total > 0 && duration > 0, "terms");
        require(token.transferFrom(msg.sender, address(this), total), "transfer");
        grants.push(Grant(holder, total, 0, block.timestamp, duration));
        return grants.length - 1;
    }

    function releasable(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        uint256 elapsed = block.timestamp - g.start;
        uint256 vested = elapsed >= g.duration ? g.total : (g.total * elapsed) / g.duration;
        return vested > g.released ? vested - g.released : 0;
    }

    function release(uint256 id) external {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        uint256 amount = releasable(id);
        g.released += amount;
        require(token.transfer(g.holder, amount), "transfer");
    }

    function split(uint256 id, address to, uint256 part) external returns (uint256) {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        require(to != address(0) && part > 0 && part <= g.total, "terms");
        g.total -= part;
        grants.push(Grant(to, part, 0, g.start, g.duration));
        return grants.length - 1;
    }
}
