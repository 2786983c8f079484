// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev For plain ERC-20 tokens: no transfer fees, rebasing or hooks.
library SafeTransfer {
    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Escrowed limit orders for one pair. Prices are in quote units per lot.
contract OrderBook {
    using SafeTransfer for IERC20;

    struct Order { address maker; bool isBid; uint256 lots; uint256 price; }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public immutable lotSize;
    uint256 public orderCount;
    mapping(uint256 => Order) public orders;

    event Placed(uint256 indexed id, address indexed maker, bool isBid, uint256 lots, uint256 price);
    event Repriced(uint256 indexed id, uint256 oldPrice, uint256 newPrice);
    event Filled(uint256 indexed id, address indexed taker, uint256 lots);

    constructor(IERC20 base_, IERC20 quote_, uint256 lotSize_) {
        require(base_ != quote_ && lotSize_ > 0, "bad market");
        base = base_;
        quote = quote_;
        lotSize = lotSize_;
    }

    function place(bool isBid, uint256 lots, uint256 price) external returns (uint256 id) {
        require(lots > 0 && price > 0, "empty order");
        if (isBid) quote.pull(msg.sender, lots * price);
        else base.pull(msg.sender, lots * lotSize);
        id = ++orderCount;
        orders[id] = Order(msg.sender, isBid, lots, price);
        emit Placed(id, msg.sender, isBid, lots, price);
    }

    function reprice(uint256 id, uint256 price) external {
        Order storage o = orders[id];
        require(o.maker == msg.sender, "not maker");
        require(o.lots > 0 && price > 0, "empty order");
        uint256 old = o.price;
        o.price = price;
        emit Repriced(id, old, price);
    }

    function reduce(uint256 id, uint256 lots) public {
        Order storage o = orders[id];
        require(o.maker == msg.sender, "not maker");
        o.lots -= lots;
        if (o.isBid) quote.push(msg.sender, lots * o.price);
        else base.push(msg.sender, lots * lotSize);
    }

    function cancel(uint256 id) external {
        reduce(id, orders[id].lots);
    }

    function fill(uint256 id, bool isBid, uint256 lots, uint256 limitPrice) external {
        Order memory o = orders[id];
        require(o.isBid == isBid && lots > 0 && lots <= o.lots, "bad fill");
        require(isBid ? o.price >= limitPrice : o.price <= limitPrice, "price moved");
        orders[id].lots = o.lots - lots;
        uint256 baseAmount = lots * lotSize;
        uint256 quoteAmount = lots * o.price;
        if (isBid) {
            base.pull(msg.sender, baseAmount);
            base.push(o.maker, baseAmount);
            quote.push(msg.sender, quoteAmount);
        } else {
            quote.pull(msg.sender, quoteAmount);
            quote.push(o.maker, quoteAmount);
            base.push(msg.sender, baseAmount);
        }
        emit Filled(id, msg.sender, lots);
    }
}
