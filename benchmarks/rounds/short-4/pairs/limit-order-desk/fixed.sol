// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract LimitOrderDesk {
    enum Status { None, Open, Filled, Cancelled }
    struct Order { address maker; uint256 remaining; uint256 price; Status status; }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public nextId;
    mapping(uint256 => Order) public orders;

    constructor(IERC20 base_, IERC20 quote_) {
        base = base_;
        quote = quote_;
    }

    function place(uint256 amount, uint256 price) external returns (uint256 id) {
        require(amount > 0 && price > 0, "bad order");
        id = nextId++;
        orders[id] = Order(msg.sender, amount, price, Status.Open);
        require(base.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function fill(uint256 id, uint256 amount, uint256 maxCost) external {
        Order storage o = orders[id];
        require(o.status == Status.Open, "not open");
        uint256 cost = (amount * o.price + 1e18 - 1) / 1e18;
        require(cost <= maxCost, "too expensive");
        o.remaining -= amount;
        if (o.remaining == 0) o.status = Status.Filled;
        require(quote.transferFrom(msg.sender, o.maker, cost), "transfer failed");
        require(base.transfer(msg.sender, amount), "transfer failed");
    }

    function amend(uint256 id, uint256 amount, uint256 price) external {
        Order storage o = orders[id];
        require(msg.sender == o.maker, "not maker");
        require(o.status == Status.Open, "not open");
        require(amount > 0 && price > 0, "bad order");
        uint256 previous = o.remaining;
        o.remaining = amount;
        o.price = price;
        if (amount > previous) {
            require(base.transferFrom(msg.sender, address(this), amount - previous), "transfer failed");
        } else if (amount < previous) {
            require(base.transfer(msg.sender, previous - amount), "transfer failed");
        }
    }

    function cancel(uint256 id) external {
        Order storage o = orders[id];
        require(msg.sender == o.maker, "not maker");
        require(o.status == Status.Open, "not open");
        o.status = Status.Cancelled;
        require(base.transfer(msg.sender, o.remaining), "transfer failed");
    }
}
