// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract GrantBook {
    struct Grant { address holder; uint256 total; uint256 released; uint64 start; uint64 cliff; uint64 end; }

    IERC20 public immutable token;
    Grant[] public grants;

    event Granted(uint256 indexed id, address indexed holder, uint256 total);
    event Released(uint256 indexed id, uint256 amount);

    modifier onlyHolder(uint256 id) {
        require(grants[id].holder == msg.sender, "not holder");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(address holder, uint128 total, uint64 start, uint64 cliff, uint64 end) external {
        require(holder != address(0) && total > 0, "input");
        require(start <= cliff && cliff < end, "schedule");
        require(token.transferFrom(msg.sender, address(this), total), "transfer");
        grants.push(Grant(holder, total, 0, start, cliff, end));
        emit Granted(grants.length - 1, holder, total);
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp < g.cliff) return 0;
        if (block.timestamp >= g.end) return g.total;
        return g.total * (block.timestamp - g.start) / (g.end - g.start);
    }

    function releasable(uint256 id) public view returns (uint256) {
        uint256 amount = vested(id);
        return amount > grants[id].released ? amount - grants[id].released : 0;
    }

    function release(uint256 id, address to) external onlyHolder(id) {
        uint256 amount = releasable(id);
        require(amount > 0, "nothing vested");
        grants[id].released += amount;
        require(token.transfer(to, amount), "transfer");
        emit Released(id, amount);
    }

    function assign(uint256 id, address to) external onlyHolder(id) {
        require(to != address(0), "recipient");
        grants[id].holder = to;
    }

    function split(uint256 id, address to, uint256 amount) external onlyHolder(id) {
        Grant storage g = grants[id];
        require(to != address(0), "recipient");
        require(amount > 0 && amount < g.total, "amount");
        uint256 carried = g.released * amount / g.total;
        g.released -= carried;
        g.total -= amount;
        grants.push(Grant(to, amount, carried, g.start, g.cliff, g.end));
        emit Granted(grants.length - 1, to, amount);
    }
}
