// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract CoveredCalls {
    struct Option {
        address writer;
        address holder;
        uint256 size;
        uint256 strike;
        uint256 expiry;
        bool closed;
    }

    IERC20 public immutable underlying;
    IERC20 public immutable cash;
    Option[] public options;
    mapping(uint256 => address) public approved;
    mapping(uint256 => uint256) public ask;

    constructor(IERC20 underlying_, IERC20 cash_) {
        underlying = underlying_;
        cash = cash_;
    }

    function write(uint256 size, uint256 strike, uint256 expiry) external returns (uint256 id) {
        require(size > 0 && expiry > block.timestamp, "terms");
        id = options.length;
        options.push(Option(msg.sender, msg.sender, size, strike, expiry, false));
        require(underlying.transferFrom(msg.sender, address(this), size), "transfer");
    }

    function approve(uint256 id, address operator) external {
        require(msg.sender == options[id].holder, "holder");
        approved[id] = operator;
    }

    function offer(uint256 id, uint256 price) external {
        require(msg.sender == options[id].holder, "holder");
        ask[id] = price;
    }

    function transferOption(uint256 id, address to) external {
        Option storage o = options[id];
        require(to != address(0) && (msg.sender == o.holder || msg.sender == approved[id]), "holder");
        o.holder = to;
        delete ask[id];
        delete approved[id];
    }

    function buy(uint256 id, uint256 price) external {
        Option storage o = options[id];
        require(price > 0 && ask[id] == price && !o.closed && block.timestamp < o.expiry, "offer");
        address seller = o.holder;
        o.holder = msg.sender;
        delete ask[id];
        require(cash.transferFrom(msg.sender, seller, price), "transfer");
    }

    function exercise(uint256 id) external {
        Option storage o = options[id];
        require(msg.sender == o.holder && !o.closed && block.timestamp < o.expiry, "option");
        o.closed = true;
        require(cash.transferFrom(msg.sender, o.writer, o.strike), "transfer");
        require(underlying.transfer(msg.sender, o.size), "transfer");
    }

    function expire(uint256 id) external {
        Option storage o = options[id];
        require(!o.closed && block.timestamp >= o.expiry, "option");
        o.closed = true;
        require(underlying.transfer(o.writer, o.size), "transfer");
    }
}
