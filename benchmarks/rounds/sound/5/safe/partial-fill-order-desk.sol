// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Escrowed sell orders at a fixed price, fillable in parts. Takers pay a 0.2% fee;
/// rounding favours the maker.
contract PartialFillOrderDesk {
    struct Order { address maker; uint128 size; uint128 ask; uint256 left; uint256 expiry; }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    address public immutable operator = msg.sender;
    Order[] public orders;
    mapping(address => uint256) public proceeds;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 base_, IERC20 quote_) {
        require(base_ != quote_, "same token");
        base = base_;
        quote = quote_;
    }

    function place(uint128 size, uint128 ask, uint256 expiry) external nonReentrant returns (uint256) {
        require(size > 0 && ask > 0 && expiry > block.timestamp, "terms");
        orders.push(Order(msg.sender, size, ask, size, expiry));
        _pull(base, size);
        return orders.length - 1;
    }

    function fill(uint256 id, uint256 amount, uint256 maxPay) external nonReentrant {
        Order storage o = orders[id];
        require(block.timestamp < o.expiry && amount > 0 && amount <= o.left, "unavailable");
        uint256 cost = (amount * o.ask + o.size - 1) / o.size;
        uint256 fee = (cost + 499) / 500;
        require(cost + fee <= maxPay, "too dear");
        o.left -= amount;
        proceeds[o.maker] += cost;
        proceeds[operator] += fee;
        _pull(quote, cost + fee);
        _push(base, msg.sender, amount);
    }

    function cancel(uint256 id) external nonReentrant {
        Order storage o = orders[id];
        require(msg.sender == o.maker, "denied");
        uint256 left = o.left;
        o.left = 0;
        _push(base, msg.sender, left);
    }

    function collect() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        _push(quote, msg.sender, amount);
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
