// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract CoveredCallDesk {
    enum State { Offered, Sold, Exercised, Closed }

    struct Option {
        address writer;
        address holder;
        uint256 size;
        uint256 strike;
        uint256 premium;
        uint256 expiry;
        State state;
    }

    IERC20 public immutable underlying;
    IERC20 public immutable cash;
    Option[] public options;

    constructor(IERC20 underlying_, IERC20 cash_) {
        underlying = underlying_;
        cash = cash_;
    }

    function write(uint256 size, uint256 strike, uint256 premium, uint256 expiry) external returns (uint256) {
        require(size > 0 && expiry > block.timestamp, "terms");
        require(underlying.transferFrom(msg.sender, address(this), size), "transfer");
        options.push(Option(msg.sender, address(0), size, strike, premium, expiry, State.Offered));
        return options.length - 1;
    }

    function buy(uint256 id) external {
        Option storage o = options[id];
        require(o.state == State.Offered && block.timestamp < o.expiry, "unavailable");
        o.state = State.Sold;
        o.holder = msg.sender;
        require(cash.transferFrom(msg.sender, o.writer, o.premium), "transfer");
    }

    function exercise(uint256 id) external {
        Option storage o = options[id];
        require(msg.sender == o.holder, "not holder");
        require(o.state == State.Sold && block.timestamp < o.expiry, "unavailable");
        o.state = State.Exercised;
        require(cash.transferFrom(msg.sender, o.writer, o.strike), "transfer");
        require(underlying.transfer(msg.sender, o.size), "transfer");
    }

    function reclaim(uint256 id) external {
        Option storage o = options[id];
        require(msg.sender == o.writer, "not writer");
        require(o.state == State.Offered || (o.state == State.Sold && block.timestamp >= o.expiry), "live");
        o.state = State.Closed;
        require(underlying.transfer(o.writer, o.size), "transfer");
    }
}
