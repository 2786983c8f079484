// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

interface IAggregator {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// @notice Long-only perpetual market. Traders queue orders and a keeper fills them at the oracle price.
contract PerpMarket {
    using SafeERC20 for IERC20;

    struct Position {
        uint256 size;
        uint256 cost;
        uint256 margin;
    }

    struct Order {
        bool increase;
        uint256 size;
        uint256 margin;
        uint256 limit;
        uint256 placedAt;
    }

    IERC20 public immutable usd;
    IAggregator public immutable feed;
    address public immutable keeper;
    uint256 public immutable maxOpenInterest;

    uint256 public pool;
    uint256 public openInterest;
    mapping(address => Position) public positions;
    mapping(address => Order) public orders;

    constructor(IERC20 usd_, IAggregator feed_, uint256 maxOpenInterest_) {
        require(feed_.decimals() == 8, "feed");
        usd = usd_;
        feed = feed_;
        maxOpenInterest = maxOpenInterest_;
        keeper = msg.sender;
    }

    /// @notice Adds permanent protocol-owned backing for trader profits.
    function seedPool(uint256 amount) external {
        usd.safeTransferFrom(msg.sender, address(this), amount);
        pool += amount;
    }

    function place(bool increase, uint256 size, uint256 margin, uint256 limit) external {
        require(orders[msg.sender].size == 0 && size > 0, "order");
        require(increase || margin == 0, "margin");
        orders[msg.sender] = Order(increase, size, margin, limit, block.timestamp);
        if (margin > 0) usd.safeTransferFrom(msg.sender, address(this), margin);
    }

    function cancel() external {
        Order memory o = orders[msg.sender];
        require(o.size > 0 && block.timestamp > o.placedAt + 2 hours, "pending");
        delete orders[msg.sender];
        if (o.margin > 0) usd.safeTransfer(msg.sender, o.margin);
    }

    function fill(address trader) external {
        require(msg.sender == keeper, "keeper");
        Order memory o = orders[trader];
        (uint256 price, uint256 updatedAt) = _price();
        require(o.size > 0 && updatedAt > o.placedAt, "not ready");
        require(o.increase ? price <= o.limit : price >= o.limit, "limit");
        delete orders[trader];
        if (o.increase) _increase(trader, o.size, o.margin, price);
        else _decrease(trader, o.size, price);
    }

    function liquidate(address trader) external {
        Position memory p = positions[trader];
        (uint256 price,) = _price();
        require(p.size * price / 1e8 + p.margin < p.cost + p.cost / 40, "healthy");
        _decrease(trader, p.size, price);
    }

    function _increase(address trader, uint256 size, uint256 margin, uint256 price) internal {
        Position storage p = positions[trader];
        p.size += size;
        p.cost += (size * price + 1e8 - 1) / 1e8;
        p.margin += margin;
        openInterest += size;
        require(openInterest <= maxOpenInterest, "open interest");
        require(p.size * price / 1e8 + p.margin >= p.cost + p.cost / 10, "leverage");
    }

    function _decrease(address trader, uint256 size, uint256 price) internal {
        Position storage p = positions[trader];
        uint256 cost = (p.cost * size + p.size - 1) / p.size;
        uint256 margin = p.margin * size / p.size;
        uint256 gross = size * price / 1e8 + margin;
        uint256 payout = gross > cost ? gross - cost : 0;
        p.size -= size;
        p.cost -= cost;
        openInterest -= size;
        if (p.size == 0) delete positions[trader];
        pool = pool + margin - payout;
        if (payout > 0) usd.safeTransfer(trader, payout);
    }

    function _price() internal view returns (uint256, uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "price");
        return (uint256(answer), updatedAt);
    }
}
