// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// A fixed-term savings club. Early leavers pay 10%, which those who stay share at maturity.
/// Entry closes before any penalty can arise, so nobody can join just to share in one.
contract PatienceSavingsPool {
    IERC20 public immutable token;
    uint256 public immutable entryEnd;
    uint256 public immutable maturity;
    uint256 public totalSaved;
    uint256 public penalties;
    mapping(address => uint256) public saved;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_) {
        token = token_;
        entryEnd = block.timestamp + 7 days;
        maturity = block.timestamp + 187 days;
    }

    function save(uint256 amount) external nonReentrant {
        require(block.timestamp < entryEnd && amount > 0, "closed");
        saved[msg.sender] += amount;
        totalSaved += amount;
        _pull(token, amount);
    }

    /// The last saver has nobody to pay a penalty to, and takes the pot.
    function leave(uint256 minOut) external nonReentrant {
        uint256 principal = saved[msg.sender];
        require(principal > 0, "nothing saved");
        uint256 out = principal;
        if (block.timestamp >= maturity || principal == totalSaved) {
            uint256 bonus = (penalties * principal) / totalSaved;
            penalties -= bonus;
            out += bonus;
        } else if (block.timestamp >= entryEnd) {
            uint256 fine = (principal + 9) / 10;
            penalties += fine;
            out -= fine;
        }
        require(out >= minOut, "below minimum");
        saved[msg.sender] = 0;
        totalSaved -= principal;
        _push(token, msg.sender, out);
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
