// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Four-year grants with a one-year cliff. A dismissed employee forfeits what has not vested.
contract LeaverVestingPlan {
    struct Grant { address employee; uint256 total; uint256 released; uint256 start; bool ended; }

    IERC20 public immutable token;
    address public immutable employer = msg.sender;
    Grant[] public grants;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function award(address employee, uint128 amount) external nonReentrant returns (uint256) {
        require(msg.sender == employer && employee != address(0) && amount > 0, "denied");
        grants.push(Grant(employee, amount, 0, block.timestamp, false));
        _pull(token, amount);
        return grants.length - 1;
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        uint256 served = block.timestamp - g.start;
        if (g.ended || served >= 1460 days) return g.total;
        return served < 365 days ? 0 : (g.total * served) / 1460 days;
    }

    function release(uint256 id) external nonReentrant {
        Grant storage g = grants[id];
        require(msg.sender == g.employee, "denied");
        uint256 amount = vested(id) - g.released;
        g.released += amount;
        _push(token, msg.sender, amount);
    }

    function terminate(uint256 id) external nonReentrant {
        Grant storage g = grants[id];
        require(msg.sender == employer && !g.ended, "denied");
        uint256 kept = vested(id);
        uint256 forfeited = g.total - kept;
        g.total = kept;
        g.ended = true;
        _push(token, employer, forfeited);
    }

    function _pull(IERC20 asset, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        require(asset.transferFrom(msg.sender, address(this), amount), "pull failed");
        require(asset.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) require(asset.transfer(to, amount), "push failed");
    }
}
