// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract CreatorKeys {
    uint256 public constant STEP = 0.001 ether;
    uint256 public constant FEE_BPS = 500;
    uint256 public supply;
    uint256 public dividendsPerKey;
    mapping(address => uint256) public keys;
    mapping(address => uint256) public checkpoint;
    mapping(address => uint256) public earned;

    constructor() {
        supply = 1;
        keys[msg.sender] = 1;
    }

    function cost(uint256 from, uint256 count) public pure returns (uint256) {
        return STEP * count * (2 * from + count - 1) / 2;
    }

    function buy(uint256 count) external payable {
        require(count > 0, "zero count");
        uint256 price = cost(supply, count);
        uint256 fee = price * FEE_BPS / 10_000;
        require(msg.value == price + fee, "wrong payment");
        dividendsPerKey += fee / supply;
        _settle(msg.sender);
        keys[msg.sender] += count;
        supply += count;
    }

    function sell(uint256 count, uint256 minOut) external {
        require(count > 0 && count < supply, "bad count");
        _settle(msg.sender);
        keys[msg.sender] -= count;
        supply -= count;
        uint256 price = cost(supply, count);
        require(price >= minOut, "slippage");
        (bool ok,) = msg.sender.call{value: price}("");
        require(ok, "send failed");
    }

    function transfer(address to, uint256 count) external {
        require(to != address(0), "zero address");
        _settle(msg.sender);
        _settle(to);
        keys[msg.sender] -= count;
        keys[to] += count;
    }

    function claim() external {
        _settle(msg.sender);
        uint256 amount = earned[msg.sender];
        earned[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }

    function _settle(address account) private {
        earned[account] += keys[account] * (dividendsPerKey - checkpoint[account]);
        checkpoint[account] = dividendsPerKey;
    }
}
