// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @notice Escrowed sell orders. A maker can appoint a quoting bot to manage an order's price.
contract OrderBook {
    struct Order {
        address maker;
        uint256 remaining;
        uint256 price;
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public highestId;
    uint256[] private freeIds;
    mapping(uint256 => Order) public orders;
    mapping(uint256 => address) public delegateOf;
    mapping(address => uint256) public earnings;

    event Placed(uint256 indexed id, address indexed maker, uint256 amount, uint256 price);
    event Filled(uint256 indexed id, address indexed taker, uint256 amount, uint256 cost);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 base_, IERC20 quote_) {
        require(base_ != quote_, "same token");
        base = base_;
        quote = quote_;
    }

    function place(uint128 amount, uint128 price) external nonReentrant returns (uint256 id) {
        require(amount > 0 && price > 0, "bad order");
        if (freeIds.length > 0) {
            id = freeIds[freeIds.length - 1];
            freeIds.pop();
        } else {
            id = ++highestId;
        }
        orders[id] = Order(msg.sender, amount, price);
        require(base.transferFrom(msg.sender, address(this), amount), "transfer failed");
        emit Placed(id, msg.sender, amount, price);
    }

    function setDelegate(uint256 id, address delegate) external nonReentrant {
        require(orders[id].maker == msg.sender, "not maker");
        delegateOf[id] = delegate;
    }

    function reprice(uint256 id, uint128 price) external nonReentrant {
        Order storage o = orders[id];
        require(o.remaining > 0 && price > 0, "bad order");
        require(msg.sender == o.maker || msg.sender == delegateOf[id], "not authorised");
        o.price = price;
    }

    function fill(uint256 id, uint256 amount, uint256 maxCost) external nonReentrant {
        Order storage o = orders[id];
        require(amount > 0 && amount <= o.remaining, "bad amount");
        uint256 cost = (amount * o.price + 1e18 - 1) / 1e18;
        require(cost <= maxCost, "price moved");
        o.remaining -= amount;
        earnings[o.maker] += cost;
        if (o.remaining == 0) {
            delete delegateOf[id];
            delete orders[id];
            freeIds.push(id);
        }
        require(quote.transferFrom(msg.sender, address(this), cost), "transfer failed");
        require(base.transfer(msg.sender, amount), "transfer failed");
        emit Filled(id, msg.sender, amount, cost);
    }

    function cancel(uint256 id) external nonReentrant {
        Order memory o = orders[id];
        require(o.maker == msg.sender, "not maker");
        delete orders[id];
        freeIds.push(id);
        require(base.transfer(msg.sender, o.remaining), "transfer failed");
    }

    function collect() external nonReentrant {
        uint256 amount = earnings[msg.sender];
        earnings[msg.sender] = 0;
        require(quote.transfer(msg.sender, amount), "transfer failed");
    }
}
