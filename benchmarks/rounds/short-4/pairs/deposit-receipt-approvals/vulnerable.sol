// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract TermReceipts {
    struct Receipt { address owner; uint256 amount; uint256 maturity; uint256 askPrice; }

    IERC20 public immutable token;
    uint256 public lastId;
    mapping(uint256 => Receipt) public receipts;
    mapping(uint256 => address) public getApproved;

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(uint256 amount, uint256 term) external returns (uint256 id) {
        require(amount > 0 && term <= 730 days, "bad terms");
        id = ++lastId;
        receipts[id] = Receipt(msg.sender, amount, block.timestamp + term, 0);
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function approve(address spender, uint256 id) external {
        require(msg.sender == receipts[id].owner, "not owner");
        getApproved[id] = spender;
    }

    function transfer(address to, uint256 id) external {
        require(msg.sender == receipts[id].owner || msg.sender == getApproved[id], "not allowed");
        _move(id, to);
    }

    function offer(uint256 id, uint256 price) external {
        require(msg.sender == receipts[id].owner, "not owner");
        receipts[id].askPrice = price;
    }

    function buy(uint256 id, uint256 maxPrice) external {
        Receipt memory r = receipts[id];
        require(r.askPrice > 0 && r.askPrice <= maxPrice, "not for sale");
        _move(id, msg.sender);
        require(token.transferFrom(msg.sender, r.owner, r.askPrice), "transfer failed");
    }

    function redeem(uint256 id) external {
        Receipt memory r = receipts[id];
        require(msg.sender == r.owner && block.timestamp >= r.maturity, "not allowed");
        delete receipts[id];
        delete getApproved[id];
        require(token.transfer(msg.sender, r.amount), "transfer failed");
    }

    function _move(uint256 id, address to) private {
        require(to != address(0), "zero address");
        receipts[id].owner = to;
        receipts[id].askPrice = 0;
    }
}
