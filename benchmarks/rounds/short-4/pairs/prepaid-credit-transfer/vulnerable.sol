// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract PrepaidLedger {
    struct Account { uint128 balance; uint64 payments; uint64 lastActive; }

    IERC20 public immutable token;
    mapping(address => Account) public accounts;

    event Paid(address indexed from, address indexed to, uint256 amount, bytes32 memo);

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(uint128 amount) external {
        accounts[msg.sender].balance += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function withdraw(uint128 amount) external {
        accounts[msg.sender].balance -= amount;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }

    function pay(address to, uint128 amount, bytes32 memo) external {
        _transfer(msg.sender, to, amount);
        emit Paid(msg.sender, to, amount, memo);
    }

    function _transfer(address from, address to, uint128 amount) private {
        require(to != address(0), "zero address");
        Account memory payer = accounts[from];
        Account memory payee = accounts[to];
        payer.balance -= amount;
        payer.payments++;
        payer.lastActive = uint64(block.timestamp);
        payee.balance += amount;
        payee.lastActive = uint64(block.timestamp);
        accounts[from] = payer;
        accounts[to] = payee;
    }
}
