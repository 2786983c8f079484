// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract LimitOrderBook {
    struct Order {
        address maker;
        uint256 size;
        uint256 filled;
        uint256 price;
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public nextId;
    mapping(uint256 => Order) public orders;

    constructor(IERC20 base_, IERC20 quote_) {
        base = base_;
        quote = quote_;
    }

    function place(uint256 size, uint256 price) external returns (uint256) {
        require(base.transferFrom(msg.sender, address(this), size), "transfer");
        return _open(size, price);
    }

    function fill(uint256 id, uint256 amount) external {
        Order storage o = orders[id];
        require(amount > 0 && o.filled + amount <= o.size, "amount");
        o.filled += amount;
        uint256 cost = (amount * o.price + 1e18 - 1) / 1e18;
        require(quote.transferFrom(msg.sender, o.maker, cost), "transfer");
        require(base.transfer(msg.sender, amount), "transfer");
    }

    function reprice(uint256 id, uint256 price) external returns (uint256) {
        Order memory o = _close(id);
        return _open(o.size - o.filled, price);
    }

    function cancel(uint256 id) external {
        Order memory o = _close(id);
        require(base.transfer(msg.sender, o.size - o.filled), "transfer");
    }

    function _open(uint256 size, uint256 price) private returns (uint256 id) {
        require(size > 0 && price > 0, "order");
        id = nextId++;
        orders[id] = Order(msg.sender, size, 0, price);
    }

    function _close(uint256 id) private returns (Order memory o) {
        o = orders[id];
        require(o.maker == msg.sender, "not maker");
        delete orders[id];
    }
}
