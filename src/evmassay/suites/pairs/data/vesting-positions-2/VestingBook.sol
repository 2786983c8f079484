// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// Transferable linear vesting positions.
contract VestingBook is ReentrancyGuard {
    struct Grant {
        address holder;
        uint256 total;
        uint256 released;
        uint64 start;
        uint64 cliff;
        uint64 end;
    }

    IERC20 public immutable token;
    uint256 public count;
    mapping(uint256 => Grant) public grants;

    event Opened(uint256 indexed id, address indexed holder, uint256 total);

    modifier onlyHolder(uint256 id) {
        require(grants[id].holder == msg.sender, "not holder");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(address holder, uint256 total, uint64 start, uint64 cliff, uint64 end) external nonReentrant returns (uint256) {
        require(start <= cliff && cliff < end, "bad schedule");
        require(token.transferFrom(msg.sender, address(this), total), "transfer");
        return _open(Grant(holder, total, 0, start, cliff, end));
    }

    function releasable(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp < g.cliff) return 0;
        uint256 vested = block.timestamp >= g.end ? g.total : g.total * (block.timestamp - g.start) / (g.end - g.start);
        return vested > g.released ? vested - g.released : 0;
    }

    function release(uint256 id) external nonReentrant onlyHolder(id) {
        uint256 amount = releasable(id);
        grants[id].released += amount;
        require(token.transfer(msg.sender, amount), "transfer");
    }

    function assign(uint256 id, address to) external nonReentrant onlyHolder(id) {
        require(to != address(0), "no holder");
        grants[id].holder = to;
    }

    function split(uint256 id, uint256 part, address to) external nonReentrant onlyHolder(id) returns (uint256) {
        Grant storage g = grants[id];
        require(part < g.total, "too large");
        uint256 carried = g.released * part / g.total;
        g.total -= part;
        g.released -= carried;
        return _open(Grant(to, part, 0, g.start, g.cliff, g.end));
    }

    function _open(Grant memory g) private returns (uint256 id) {
        require(g.holder != address(0) && g.total > 0, "bad grant");
        id = ++count;
        grants[id] = g;
        emit Opened(id, g.holder, g.total);
    }
}
