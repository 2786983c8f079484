// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract CallHouse {
    struct Terms { IERC20 underlying; IERC20 quote; uint256 strike; uint256 expiry; }
    struct Series { uint256 written; uint256 exercised; uint256 proceeds; }

    address public immutable admin;
    bool private entered;
    mapping(IERC20 => bool) public listed;
    mapping(bytes32 => Series) public series;
    mapping(bytes32 => mapping(address => uint256)) public longs;
    mapping(bytes32 => mapping(address => uint256)) public shorts;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor() {
        admin = msg.sender;
    }

    function list(IERC20 token) external {
        require(msg.sender == admin, "not admin");
        listed[token] = true;
    }

    function seriesId(Terms calldata t) public view returns (bytes32) {
        require(listed[t.underlying] && listed[t.quote] && t.underlying != t.quote, "pair");
        return keccak256(abi.encode(t.underlying, t.strike, t.expiry));
    }

    function write(Terms calldata t, uint256 amount) external nonReentrant {
        require(block.timestamp + 1 days < t.expiry && t.strike > 0, "terms");
        bytes32 id = seriesId(t);
        series[id].written += amount;
        longs[id][msg.sender] += amount;
        shorts[id][msg.sender] += amount;
        require(t.underlying.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function transferLong(bytes32 id, address to, uint256 amount) external {
        require(to != address(0), "recipient");
        longs[id][msg.sender] -= amount;
        longs[id][to] += amount;
    }

    function exercise(Terms calldata t, uint256 amount) external nonReentrant {
        require(block.timestamp + 1 days >= t.expiry && block.timestamp < t.expiry, "window");
        bytes32 id = seriesId(t);
        uint256 cost = (amount * t.strike + 1e18 - 1) / 1e18;
        longs[id][msg.sender] -= amount;
        series[id].exercised += amount;
        series[id].proceeds += cost;
        require(t.quote.transferFrom(msg.sender, address(this), cost), "transfer");
        require(t.underlying.transfer(msg.sender, amount), "transfer");
    }

    function settle(Terms calldata t) external nonReentrant {
        require(block.timestamp >= t.expiry, "not expired");
        bytes32 id = seriesId(t);
        Series memory s = series[id];
        uint256 share = shorts[id][msg.sender];
        require(share > 0, "no position");
        shorts[id][msg.sender] = 0;
        uint256 unassigned = (s.written - s.exercised) * share / s.written;
        uint256 proceeds = s.proceeds * share / s.written;
        if (unassigned > 0) require(t.underlying.transfer(msg.sender, unassigned), "transfer");
        if (proceeds > 0) require(t.quote.transfer(msg.sender, proceeds), "transfer");
    }
}
