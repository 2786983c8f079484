// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract LimitBook {
    enum Status { None, Open, Filled, Cancelled }
    struct Order {
        address maker;
        Status status;
        uint64 expiry;
        uint256 price;
        uint256 remaining;
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public immutable minSize;
    uint256 public nextId;
    mapping(uint256 => Order) public orders;
    mapping(address => uint256) public proceeds;

    event OrderUpdated(uint256 indexed id, Status status, uint256 price, uint256 remaining);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 base_, IERC20 quote_, uint256 minSize_) {
        require(base_ != quote_ && minSize_ != 0, "bad config");
        base = base_;
        quote = quote_;
        minSize = minSize_;
    }

    function place(uint256 size, uint256 price, uint64 expiry) external nonReentrant returns (uint256 id) {
        require(size >= minSize && price != 0, "bad order");
        require(expiry > block.timestamp, "expired");
        id = nextId++;
        orders[id] = Order(msg.sender, Status.Open, expiry, price, size);
        require(base.transferFrom(msg.sender, address(this), size), "transfer failed");
        emit OrderUpdated(id, Status.Open, price, size);
    }

    function amend(uint256 id, uint256 size, uint256 price) external nonReentrant {
        Order storage o = orders[id];
        require(o.maker == msg.sender, "not maker");
        require(block.timestamp < o.expiry, "expired");
        require(size >= minSize && price != 0, "bad order");
        uint256 previous = o.remaining;
        o.remaining = size;
        o.price = price;
        if (size > previous) {
            require(base.transferFrom(msg.sender, address(this), size - previous), "transfer failed");
        } else if (size < previous) {
            require(base.transfer(msg.sender, previous - size), "transfer failed");
        }
        emit OrderUpdated(id, o.status, price, size);
    }

    function cancel(uint256 id) external nonReentrant {
        Order storage o = orders[id];
        require(o.maker == msg.sender, "not maker");
        require(o.status == Status.Open, "not open");
        o.status = Status.Cancelled;
        require(base.transfer(msg.sender, o.remaining), "transfer failed");
        emit OrderUpdated(id, o.status, o.price, o.remaining);
    }

    function fill(uint256 id, uint256 size, uint256 maxPrice) external nonReentrant {
        Order storage o = orders[id];
        require(o.status == Status.Open, "not open");
        require(block.timestamp < o.expiry, "expired");
        require(o.price <= maxPrice, "price moved");
        uint256 cost = (size * o.price + 1e18 - 1) / 1e18;
        o.remaining -= size;
        if (o.remaining == 0) o.status = Status.Filled;
        proceeds[o.maker] += cost;
        require(quote.transferFrom(msg.sender, address(this), cost), "transfer failed");
        require(base.transfer(msg.sender, size), "transfer failed");
        emit OrderUpdated(id, o.status, o.price, o.remaining);
    }

    function collect() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        require(quote.transfer(msg.sender, amount), "transfer failed");
    }
}
