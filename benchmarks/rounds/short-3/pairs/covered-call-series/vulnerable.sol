// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract CoveredCallSeries {
    IERC20 public immutable underlying;
    IERC20 public immutable quote;
    uint256 public immutable strike;
    uint256 public immutable expiry;
    uint256 public totalWritten;
    uint256 public collateral;
    uint256 public proceeds;
    mapping(address => uint256) public written;
    mapping(address => uint256) public options;

    constructor(IERC20 u, IERC20 q, uint256 k, uint256 e) {
        require(k > 0 && e > block.timestamp + 1 days, "params");
        (underlying, quote, strike, expiry) = (u, q, k, e);
    }

    function write(uint256 amount) external {
        require(block.timestamp < expiry - 1 days, "closed");
        require(underlying.transferFrom(msg.sender, address(this), amount), "transfer");
        written[msg.sender] += amount;
        options[msg.sender] += amount;
        totalWritten += amount;
        collateral += amount;
    }

    function transfer(address to, uint256 amount) external {
        options[msg.sender] -= amount;
        options[to] += amount;
    }

    function exercise(uint256 amount) external {
        require(block.timestamp >= expiry - 1 days && block.timestamp < expiry, "window");
        uint256 cost = (amount * strike + 1e18 - 1) / 1e18;
        options[msg.sender] -= amount;
        collateral -= amount;
        proceeds += cost;
        require(quote.transferFrom(msg.sender, address(this), cost), "transfer");
        require(underlying.transfer(msg.sender, amount), "transfer");
    }

    function settle() external {
        uint256 amount = written[msg.sender];
        require(block.timestamp >= expiry && amount > 0, "state");
        uint256 u = collateral * amount / totalWritten;
        uint256 q = proceeds * amount / totalWritten;
        written[msg.sender] = 0;
        collateral -= u;
        proceeds -= q;
        require(underlying.transfer(msg.sender, u), "transfer");
        require(quote.transfer(msg.sender, q), "transfer");
    }
}
