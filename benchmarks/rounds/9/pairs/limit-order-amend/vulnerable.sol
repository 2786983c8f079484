// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract LimitBook {
    using SafeTransfer for IERC20;

    enum Status { None, Open, Filled, Cancelled }

    struct Order {
        address maker;
        Status status;
        uint64 expiry;
        uint256 remaining;
        uint256 price;
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public orderCount;
    mapping(uint256 => Order) public orders;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    event Placed(uint256 indexed id, address indexed maker, uint256 amount, uint256 price);
    event Traded(uint256 indexed id, address indexed taker, uint256 amount, uint256 cost);

    constructor(IERC20 base_, IERC20 quote_) {
        base = base_;
        quote = quote_;
    }

    function place(uint256 amount, uint256 price, uint64 expiry) external nonReentrant returns (uint256 id) {
        require(amount > 0 && price > 0 && expiry > block.timestamp, "input");
        id = ++orderCount;
        orders[id] = Order(msg.sender, Status.Open, expiry, amount, price);
        base.safeTransferFrom(msg.sender, address(this), amount);
        emit Placed(id, msg.sender, amount, price);
    }

    function amend(uint256 id, uint256 amount, uint256 price, uint256 expectedRemaining) external nonReentrant {
        Order storage o = orders[id];
        require(o.maker == msg.sender, "not maker");
        require(o.status != Status.Filled, "closed");
        require(amount > 0 && price > 0, "input");
        uint256 previous = o.remaining;
        require(previous == expectedRemaining, "changed");
        o.remaining = amount;
        o.price = price;
        if (amount > previous) {
            base.safeTransferFrom(msg.sender, address(this), amount - previous);
        } else if (amount < previous) {
            base.safeTransfer(msg.sender, previous - amount);
        }
        emit Placed(id, msg.sender, amount, price);
    }

    function cancel(uint256 id) external nonReentrant {
        Order storage o = orders[id];
        require(o.status == Status.Open, "closed");
        require(o.maker == msg.sender || block.timestamp > o.expiry, "not maker");
        o.status = Status.Cancelled;
        base.safeTransfer(o.maker, o.remaining);
    }

    function take(uint256 id, uint256 amount, uint256 maxCost) external nonReentrant {
        Order storage o = orders[id];
        require(o.status == Status.Open && block.timestamp <= o.expiry, "closed");
        uint256 cost = (amount * o.price + 1e18 - 1) / 1e18;
        require(amount > 0 && cost <= maxCost, "price");
        o.remaining -= amount;
        if (o.remaining == 0) o.status = Status.Filled;
        quote.safeTransferFrom(msg.sender, o.maker, cost);
        base.safeTransfer(msg.sender, amount);
        emit Traded(id, msg.sender, amount, cost);
    }
}
