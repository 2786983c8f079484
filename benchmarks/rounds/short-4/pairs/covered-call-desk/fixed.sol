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
        uint256 premium;
        uint256 expiry;
        bool exercised;
        bool closed;
    }

    IERC20 public immutable underlying;
    IERC20 public immutable cash;
    Option[] public options;

    constructor(IERC20 underlying_, IERC20 cash_) {
        underlying = underlying_;
        cash = cash_;
    }

    function write(uint256 size, uint256 strike, uint256 premium, uint256 expiry) external returns (uint256) {
        require(size > 0 && expiry > block.timestamp, "bad terms");
        require(underlying.transferFrom(msg.sender, address(this), size), "transfer failed");
        options.push(Option(msg.sender, address(0), size, strike, premium, expiry, false, false));
        return options.length - 1;
    }

    function buy(uint256 id) external {
        Option storage o = options[id];
        require(o.holder == address(0) && !o.closed && block.timestamp < o.expiry, "unavailable");
        o.holder = msg.sender;
        require(cash.transferFrom(msg.sender, o.writer, o.premium), "transfer failed");
    }

    function exercise(uint256 id) external {
        Option storage o = options[id];
        require(msg.sender == o.holder && !o.exercised && block.timestamp < o.expiry, "not allowed");
        o.exercised = true;
        require(cash.transferFrom(msg.sender, address(this), o.strike), "transfer failed");
        require(underlying.transfer(msg.sender, o.size), "transfer failed");
    }

    function collectStrike(uint256 id) external {
        Option storage o = options[id];
        require(msg.sender == o.writer && o.exercised && !o.closed, "not allowed");
        o.closed = true;
        require(cash.transfer(msg.sender, o.strike), "transfer failed");
    }

    function reclaim(uint256 id) external {
        Option storage o = options[id];
        require(msg.sender == o.writer && !o.closed, "not allowed");
        require(o.holder == address(0) || (block.timestamp >= o.expiry && !o.exercised), "option live");
        o.closed = true;
        require(underlying.transfer(msg.sender, o.size), "transfer failed");
    }
}
