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

/// Long-only perpetual desk. Orders are filled by a keeper at the price after submission.
contract PerpDesk {
    using SafeToken for IERC20;

    struct Position {
        uint256 margin;
        uint256 size;
        uint256 entry;
    }

    struct Order {
        uint256 margin;
        uint256 size;
        uint256 limit;
        uint256 placedAt;
        bool close;
    }

    IERC20 public immutable usd;
    address public immutable house;
    address public immutable keeper;
    uint256 public pool;
    uint256 public reserved;
    mapping(address => Position) public positions;
    mapping(address => Order) public orders;
    mapping(address => uint256) public cash;

    constructor(IERC20 usd_, address keeper_) {
        usd = usd_;
        keeper = keeper_;
        house = msg.sender;
    }

    function fund(uint256 amount) external {
        require(msg.sender == house, "not house");
        usd.pull(msg.sender, amount);
        pool += amount;
    }

    function defund(uint256 amount) external {
        require(msg.sender == house && amount <= pool - reserved, "not allowed");
        pool -= amount;
        usd.push(house, amount);
    }

    function place(uint256 margin, uint256 size, uint256 limit, bool close) external {
        require(orders[msg.sender].placedAt == 0, "pending");
        if (close) require(margin == 0 && positions[msg.sender].size > 0, "bad close");
        else require(size >= 1e6 && size >= margin && size <= margin * 10, "bad leverage");
        orders[msg.sender] = Order(margin, size, limit, block.timestamp, close);
        if (margin > 0) usd.pull(msg.sender, margin);
    }

    function execute(address trader, uint256 price, uint256 pricedAt) external {
        require(msg.sender == keeper && price > 0, "not allowed");
        Order memory o = orders[trader];
        require(o.placedAt != 0 && pricedAt > o.placedAt, "not ready");
        require(pricedAt <= block.timestamp && block.timestamp - pricedAt <= 60, "stale");
        delete orders[trader];
        if (o.close) {
            if (price >= o.limit && positions[trader].size > 0) _settle(trader, price);
            return;
        }
        if (price > o.limit || reserved + o.size > pool) {
            cash[trader] += o.margin;
            return;
        }
        Position storage p = positions[trader];
        if (p.size == 0) p.entry = price;
        else p.entry = (p.size + o.size) * p.entry * price / (p.size * price + o.size * p.entry) + 1;
        uint256 fee = o.size / 1000;
        p.size += o.size;
        p.margin += o.margin - fee;
        pool += fee;
        reserved += o.size;
    }

    function cancel() external {
        Order memory o = orders[msg.sender];
        require(o.placedAt != 0 && block.timestamp > o.placedAt + 1 days, "too early");
        delete orders[msg.sender];
        cash[msg.sender] += o.margin;
    }

    function liquidate(address trader, uint256 price) external {
        require(msg.sender == keeper, "not keeper");
        require(equity(trader, price) < positions[trader].size / 50, "healthy");
        _settle(trader, price);
    }

    function equity(address trader, uint256 price) public view returns (uint256) {
        Position memory p = positions[trader];
        uint256 value = p.size * price / p.entry;
        if (value > 2 * p.size) value = 2 * p.size;
        return p.margin + value > p.size ? p.margin + value - p.size : 0;
    }

    function withdraw(uint256 amount) external {
        cash[msg.sender] -= amount;
        usd.push(msg.sender, amount);
    }

    function _settle(address trader, uint256 price) private {
        uint256 payout = equity(trader, price);
        pool = pool + positions[trader].margin - payout;
        reserved -= positions[trader].size;
        cash[trader] += payout;
        delete positions[trader];
    }
}
