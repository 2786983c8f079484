// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

contract LimitOrders {
    using SafeToken for IERC20;

    struct Order {
        address maker;
        IERC20 sell;
        IERC20 buy;
        uint256 remaining;
        uint256 price;
        uint256 expiry;
    }

    uint256 public constant PRICE_SCALE = 1e30;
    address public immutable admin;
    uint256 public orderCount;
    mapping(IERC20 => bool) public listed;
    mapping(bytes32 => Order) public orders;

    event Placed(bytes32 indexed id, address indexed maker, uint256 amount, uint256 price);
    event Filled(bytes32 indexed id, address indexed taker, uint256 amount, uint256 cost);
    event Cancelled(bytes32 indexed id);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor() {
        admin = msg.sender;
    }

    function setListed(IERC20 token, bool value) external {
        require(msg.sender == admin, "not admin");
        listed[token] = value;
    }

    /// The caller funds the order; proceeds and refunds go to the maker.
    function place(address maker, IERC20 sell, IERC20 buy, uint256 amount, uint256 price, uint256 expiry)
        external
        nonReentrant
        returns (bytes32 id)
    {
        require(listed[sell] && listed[buy] && sell != buy, "bad pair");
        require(maker != address(0) && amount > 0 && price > 0, "bad order");
        require(expiry > block.timestamp, "expired");
        orderCount++;
        id = keccak256(abi.encode(maker, sell, buy, block.timestamp));
        Order storage o = orders[id];
        o.maker = maker;
        o.sell = sell;
        o.buy = buy;
        o.remaining += amount;
        o.price = price;
        o.expiry = expiry;
        sell.pull(msg.sender, amount);
        emit Placed(id, maker, amount, price);
    }

    function fill(bytes32 id, uint256 amount, uint256 maxCost) external nonReentrant {
        Order storage o = orders[id];
        require(block.timestamp < o.expiry && amount > 0, "not fillable");
        uint256 cost = (amount * o.price + PRICE_SCALE - 1) / PRICE_SCALE;
        require(cost <= maxCost, "slippage");
        o.remaining -= amount;
        o.buy.pull(msg.sender, cost);
        o.buy.push(o.maker, cost);
        o.sell.push(msg.sender, amount);
        emit Filled(id, msg.sender, amount, cost);
    }

    function cancel(bytes32 id) external nonReentrant {
        Order memory o = orders[id];
        require(o.maker == msg.sender, "not maker");
        delete orders[id];
        o.sell.push(o.maker, o.remaining);
        emit Cancelled(id);
    }
}
