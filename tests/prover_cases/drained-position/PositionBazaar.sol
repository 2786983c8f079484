// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Token deposit positions that can be sold for ether.
contract PositionBazaar {
    struct Position { address holder; uint256 amount; uint256 offer; }
    struct Offer { uint256 position; uint256 price; }

    IERC20 public immutable token;
    uint256 public count;
    uint256 public offerCount;
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => Position) public positions;

    event Listed(uint256 indexed id, uint256 amount, uint256 price);

    constructor(IERC20 token_) {
        token = token_;
    }

    function open(uint256 amount) external returns (uint256 id) {
        require(token.transferFrom(msg.sender, address(this), amount));
        id = ++count;
        positions[id] = Position(msg.sender, amount, 0);
    }

    function withdraw(uint256 id, uint256 amount) external {
        Position storage p = positions[id];
        require(p.holder == msg.sender, "not holder");
        p.amount -= amount;
        require(token.transfer(msg.sender, amount));
    }

    /// A price of zero takes the position off the market.
    function list(uint256 id, uint256 price) external {
        Position storage p = positions[id];
        require(p.holder == msg.sender, "not holder");
        p.offer = ++offerCount;
        offers[p.offer] = Offer(id, price);
        emit Listed(p.offer, p.amount, price);
    }

    function buy(uint256 offerId) external payable {
        Offer memory o = offers[offerId];
        Position storage p = positions[o.position];
        require(p.offer == offerId, "offer withdrawn");
        require(o.price > 0 && msg.value == o.price, "wrong price");
        address seller = p.holder;
        p.holder = msg.sender;
        p.offer = 0;
        _pay(seller, msg.value);
    }

    function _pay(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
