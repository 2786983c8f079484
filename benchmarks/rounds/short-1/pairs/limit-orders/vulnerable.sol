// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract LimitOrders {
    struct Order {
        address maker;
        uint256 price;
        uint256 remaining;
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    mapping(bytes32 => Order) public orders;

    event Placed(bytes32 indexed id, address indexed maker, uint256 price, uint256 salt);

    constructor(IERC20 base_, IERC20 quote_) {
        base = base_;
        quote = quote_;
    }

    function place(uint256 amount, uint256 price, uint256 salt) external returns (bytes32 id) {
        require(amount > 0 && price > 0, "terms");
        id = keccak256(abi.encode(base, price, salt));
        Order storage o = orders[id];
        o.maker = msg.sender;
        o.price = price;
        o.remaining += amount;
        require(base.transferFrom(msg.sender, address(this), amount), "transfer");
        emit Placed(id, msg.sender, price, salt);
    }

    function fill(bytes32 id, uint256 amount) external {
        Order storage o = orders[id];
        require(amount > 0, "amount");
        o.remaining -= amount;
        uint256 cost = (amount * o.price + 1e18 - 1) / 1e18;
        require(quote.transferFrom(msg.sender, o.maker, cost), "transfer");
        require(base.transfer(msg.sender, amount), "transfer");
    }

    function cancel(bytes32 id) external {
        Order memory o = orders[id];
        require(o.maker == msg.sender, "maker");
        delete orders[id];
        require(base.transfer(msg.sender, o.remaining), "transfer");
    }
}
