// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract BasketMarket {
    struct Basket {
        address owner;
        uint256 contents;
    }

    struct Listing {
        uint256 basket;
        uint256 price;
    }

    IERC20 public immutable token;
    uint256 public serial;
    mapping(uint256 => Basket) public baskets;
    mapping(uint256 => Listing) public listings;
    mapping(uint256 => uint256) public listingOf;
    mapping(address => uint256) public proceeds;

    modifier owns(uint256 id) {
        require(baskets[id].owner == msg.sender, "not owner");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function pack(uint256 amount) external returns (uint256 id) {
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
        id = ++serial;
        baskets[id] = Basket(msg.sender, amount);
    }

    function take(uint256 id, uint256 amount) external owns(id) {
        baskets[id].contents -= amount;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }

    function list(uint256 id, uint256 price) external owns(id) returns (uint256 listing) {
        listing = ++serial;
        listings[listing] = Listing(id, price);
        listingOf[id] = listing;
    }

    function delist(uint256 id) external owns(id) {
        delete listingOf[id];
    }

    function buy(uint256 listing) external payable {
        Listing memory l = listings[listing];
        require(listing != 0 && listingOf[l.basket] == listing, "not listed");
        require(msg.value == l.price, "wrong payment");
        delete listingOf[l.basket];
        proceeds[baskets[l.basket].owner] += msg.value;
        baskets[l.basket].owner = msg.sender;
    }

    function collect() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        _pay(msg.sender, amount);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
