// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 held = token.balanceOf(address(this));
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length != 0 : abi.decode(ret, (bool))), "token call");
    }
}

/// @notice Escrowed resting bids for one pair. Prices are in quote units per lot.
contract BidBook {
    using SafeToken for IERC20;

    struct Bid {
        address maker;
        uint64 expiry;
        uint256 price;
        uint256 lots;
        uint256 filled;
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public immutable lotSize;
    uint256 public bidCount;
    mapping(uint256 => Bid) public bids;
    mapping(address => uint256) public bought;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 base_, IERC20 quote_, uint256 lotSize_) {
        require(base_ != quote_ && lotSize_ != 0, "config");
        base = base_;
        quote = quote_;
        lotSize = lotSize_;
    }

    function place(uint256 price, uint256 lots, uint64 expiry) external nonReentrant returns (uint256 id) {
        require(price != 0 && lots != 0 && expiry > block.timestamp, "bad bid");
        id = ++bidCount;
        bids[id] = Bid(msg.sender, expiry, price, lots, 0);
        quote.pull(msg.sender, price * lots);
    }

    function reprice(uint256 id, uint256 newPrice) external nonReentrant {
        Bid storage b = bids[id];
        require(b.maker == msg.sender, "not maker");
        require(newPrice != 0 && b.filled < b.lots, "bad amend");
        uint256 size = b.lots;
        uint256 oldPrice = b.price;
        b.price = newPrice;
        if (newPrice > oldPrice) quote.pull(msg.sender, (newPrice - oldPrice) * size);
        else quote.push(msg.sender, (oldPrice - newPrice) * size);
    }

    function sell(uint256 id, uint256 lots, uint256 minPrice) external nonReentrant {
        Bid storage b = bids[id];
        require(block.timestamp < b.expiry, "expired");
        require(b.price >= minPrice, "price moved");
        require(lots != 0 && b.filled + lots <= b.lots, "size");
        b.filled += lots;
        bought[b.maker] += lots * lotSize;
        base.pull(msg.sender, lots * lotSize);
        quote.push(msg.sender, lots * b.price);
    }

    function cancel(uint256 id) external nonReentrant {
        Bid memory b = bids[id];
        require(b.maker == msg.sender, "not maker");
        delete bids[id];
        quote.push(msg.sender, (b.lots - b.filled) * b.price);
    }

    function collect(address to) external nonReentrant {
        uint256 amount = bought[msg.sender];
        bought[msg.sender] = 0;
        base.push(to, amount);
    }
}
