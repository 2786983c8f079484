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

contract VestingResale {
    struct Grant { address holder; uint256 total; uint256 claimed; uint256 start; uint256 duration; }
    struct Listing { uint256 amount; uint256 price; }

    IERC20 public immutable token;
    IERC20 public immutable currency;
    Grant[] public grants;
    mapping(uint256 => Listing) public listings;

    event Granted(uint256 indexed id, address indexed holder, uint256 total);
    event Sold(uint256 indexed id, uint256 indexed newId, uint256 amount, uint256 price);

    constructor(IERC20 token_, IERC20 currency_) {
        token = token_;
        currency = currency_;
    }

    function grant(address holder, uint256 total, uint256 start, uint256 duration) external {
        require(holder != address(0) && total > 0 && duration > 0 && duration <= 3650 days, "terms");
        token.safeTransferFrom(msg.sender, address(this), total);
        grants.push(Grant(holder, total, 0, start, duration));
        emit Granted(grants.length - 1, holder, total);
    }

    function claimable(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp <= g.start) return 0;
        uint256 elapsed = block.timestamp - g.start;
        uint256 vested = elapsed >= g.duration ? g.total : g.total * elapsed / g.duration;
        return vested > g.claimed ? vested - g.claimed : 0;
    }

    function claim(uint256 id) external {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        uint256 amount = claimable(id);
        g.claimed += amount;
        delete listings[id];
        token.safeTransfer(msg.sender, amount);
    }

    function list(uint256 id, uint256 amount, uint256 price) external {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        require(amount > 0 && amount <= g.total, "amount");
        listings[id] = Listing(amount, price);
    }

    function delist(uint256 id) external {
        require(msg.sender == grants[id].holder, "not holder");
        delete listings[id];
    }

    function buy(uint256 id, uint256 maxPrice, uint256 minRemaining) external returns (uint256 newId) {
        Listing memory l = listings[id];
        Grant storage g = grants[id];
        require(l.amount > 0 && l.price <= maxPrice, "listing");
        delete listings[id];
        Grant memory part = Grant(msg.sender, l.amount, 0, g.start, g.duration);
        g.total -= l.amount;
        require(part.total - part.claimed >= minRemaining, "remaining");
        newId = grants.length;
        grants.push(part);
        currency.safeTransferFrom(msg.sender, g.holder, l.price);
        emit Sold(id, newId, l.amount, l.price);
    }
}
