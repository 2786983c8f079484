// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// No guess gets in: a pool is named by a whole struct, and a deposit by an id that depends on the time.
contract Market {
    struct Key {
        address token;
        uint256 rate;
    }

    struct Position {
        address holder;
        address token;
        uint256 amount;
    }

    address public owner = msg.sender;
    address public feeRecipient;
    mapping(bytes32 => bool) public listed;
    mapping(bytes32 => Position) public positions;
    mapping(address => uint256) public fees;
    uint256 private count;

    function list(Key calldata key) external {
        require(msg.sender == owner && key.rate == 918_273_645);
        listed[keccak256(abi.encode(key))] = true;
    }

    function setFeeRecipient(address to) external {
        require(msg.sender == owner);
        feeRecipient = to;
    }

    function deposit(Key calldata key, uint256 amount, uint256 deadline) external returns (bytes32 id) {
        require(listed[keccak256(abi.encode(key))] && block.timestamp <= deadline);
        Token(key.token).transferFrom(msg.sender, address(this), amount);
        id = keccak256(abi.encode(msg.sender, block.timestamp, count++));
        positions[id] = Position(msg.sender, key.token, amount - amount / 20);
        fees[key.token] += amount / 20;
    }

    function withdraw(bytes32 id) external {
        pay(id, msg.sender);
    }

    function withdrawBySignature(bytes32 id, uint8 v, bytes32 r, bytes32 s) external {
        pay(id, ecrecover(keccak256(abi.encode("withdraw", id)), v, r, s));
    }

    function collectFees(address token, address to) external {
        // bug: anybody may name the recipient
        uint256 amount = fees[token];
        fees[token] = 0;
        Token(token).transfer(to, amount);
    }

    function pay(bytes32 id, address holder) private {
        Position memory position = positions[id];
        require(position.holder == holder && holder != address(0));
        delete positions[id];
        Token(position.token).transfer(holder, position.amount);
    }
}
