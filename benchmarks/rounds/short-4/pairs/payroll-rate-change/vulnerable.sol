// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Payroll {
    struct Stream { address employer; address worker; uint256 rate; uint256 funds; uint256 earned; uint256 accruedAt; }

    IERC20 public immutable token;
    Stream[] public streams;

    constructor(IERC20 token_) {
        token = token_;
    }

    function start(address worker, uint128 rate, uint256 amount) external returns (uint256) {
        require(worker != address(0), "zero address");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
        streams.push(Stream(msg.sender, worker, rate, amount, 0, block.timestamp));
        return streams.length - 1;
    }

    function topUp(uint256 id, uint256 amount) external {
        Stream storage s = streams[id];
        _accrue(s);
        s.funds += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function setRate(uint256 id, uint128 rate) external {
        Stream storage s = streams[id];
        require(msg.sender == s.employer, "not employer");
        s.rate = rate;
    }

    function withdrawUnearned(uint256 id, uint256 amount) external {
        Stream storage s = streams[id];
        require(msg.sender == s.employer, "not employer");
        _accrue(s);
        s.funds -= amount;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }

    function collect(uint256 id) external {
        Stream storage s = streams[id];
        require(msg.sender == s.worker, "not worker");
        _accrue(s);
        uint256 amount = s.earned;
        s.earned = 0;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }

    function _accrue(Stream storage s) private {
        uint256 due = (block.timestamp - s.accruedAt) * s.rate;
        if (due > s.funds) due = s.funds;
        s.funds -= due;
        s.earned += due;
        s.accruedAt = block.timestamp;
    }
}
