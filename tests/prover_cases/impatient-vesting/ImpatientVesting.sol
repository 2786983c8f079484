// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library Move {
    function pull(IERC20 t, address from, uint256 amount) internal {
        uint256 held = t.balanceOf(address(this));
        require(t.transferFrom(from, address(this), amount), "pull failed");
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }
    function push(IERC20 t, address to, uint256 amount) internal {
        if (amount > 0) require(t.transfer(to, amount), "push failed");
    }
}

/// Tokens vest linearly over 360 days. The grantee may exit at once by burning half of what is unvested.
contract ImpatientVesting {
    using Move for IERC20;
    struct Grant { address to; uint256 amount; uint256 taken; uint256 start; }
    IERC20 public immutable token;
    Grant[] public grants;
    uint256 private entered = 1;
    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function grant(address to, uint256 amount) external nonReentrant {
        require(to != address(0) && amount > 0, "bad grant");
        grants.push(Grant(to, amount, 0, block.timestamp));
        token.pull(msg.sender, amount);
    }

    function vested(uint256 id) public view returns (uint256) {
        uint256 age = block.timestamp - grants[id].start;
        return age >= 360 days ? grants[id].amount : grants[id].amount * age / 360 days;
    }

    function release(uint256 id) external nonReentrant {
        Grant storage g = grants[id];
        require(msg.sender == g.to, "not grantee");
        uint256 amount = vested(id) - g.taken;
        g.taken += amount;
        token.push(msg.sender, amount);
    }

    function exitNow(uint256 id, uint256 maxBurn) external nonReentrant {
        Grant memory g = grants[id];
        uint256 burned = (g.amount - vested(id)) / 2;
        require(msg.sender == g.to && burned <= maxBurn, "cannot exit");
        delete grants[id];
        token.push(address(0xdead), burned);
        token.push(msg.sender, g.amount - g.taken - burned);
    }
}
