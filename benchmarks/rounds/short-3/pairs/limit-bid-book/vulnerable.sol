// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract LimitBidBook {
    struct Bid { address maker; uint256 size; uint256 filled; uint256 price; }
    IERC20 public immutable base;
    IERC20 public immutable quote;
    Bid[] public bids;

    constructor(IERC20 b, IERC20 q) { base = b; quote = q; }

    function place(uint256 size, uint256 price) external returns (uint256) {
        require(size > 0 && price > 0, "params");
        require(quote.transferFrom(msg.sender, address(this), _cost(size, price)), "transfer");
        bids.push(Bid(msg.sender, size, 0, price));
        return bids.length - 1;
    }

    function fill(uint256 id, uint256 amount, uint256 minPrice) external {
        Bid storage b = bids[id];
        require(amount > 0 && b.filled + amount <= b.size, "size");
        require(b.price >= minPrice, "price");
        b.filled += amount;
        require(base.transferFrom(msg.sender, b.maker, amount), "transfer");
        require(quote.transfer(msg.sender, amount * b.price / 1e18), "transfer");
    }

    function reprice(uint256 id, uint256 price) external {
        Bid storage b = bids[id];
        require(msg.sender == b.maker && price > 0, "params");
        uint256 held = b.size * b.price / 1e18;
        uint256 needed = _cost(b.size - b.filled, price);
        b.price = price;
        if (needed > held) require(quote.transferFrom(msg.sender, address(this), needed - held), "transfer");
        else require(quote.transfer(msg.sender, held - needed), "transfer");
    }

    function cancel(uint256 id) external {
        Bid memory b = bids[id];
        require(msg.sender == b.maker, "maker");
        delete bids[id];
        require(quote.transfer(msg.sender, (b.size - b.filled) * b.price / 1e18), "transfer");
    }

    function _cost(uint256 size, uint256 price) internal pure returns (uint256) {
        return (size * price + 1e18 - 1) / 1e18;
    }
}
