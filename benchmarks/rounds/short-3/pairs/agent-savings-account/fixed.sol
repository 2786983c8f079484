// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract SavingsAccounts {
    struct Account { uint256 balance; uint256 unlockAt; address successor; }
    IERC20 public immutable asset;
    mapping(address => Account) public accounts;
    mapping(address => uint256) public nominations;

    constructor(IERC20 a) { asset = a; }

    function deposit(uint256 amount, uint256 term) external {
        require(term <= 365 days, "term");
        Account storage a = accounts[msg.sender];
        a.balance += amount;
        if (block.timestamp + term > a.unlockAt) a.unlockAt = block.timestamp + term;
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function withdraw(uint256 amount) external {
        Account storage a = accounts[msg.sender];
        require(block.timestamp >= a.unlockAt, "locked");
        a.balance -= amount;
        require(asset.transfer(msg.sender, amount), "transfer");
    }

    function nominate(address successor) external {
        require(successor != msg.sender, "self");
        Account storage a = accounts[msg.sender];
        if (a.successor != address(0)) nominations[a.successor]--;
        a.successor = successor;
        if (successor != address(0)) nominations[successor]++;
    }

    function acceptMigration(address from) external {
        Account memory old = accounts[from];
        require(from != msg.sender && nominations[msg.sender] > 0, "not nominated");
        require(old.successor == msg.sender, "successor");
        Account storage a = accounts[msg.sender];
        require(a.balance == 0, "in use");
        nominations[msg.sender]--;
        delete accounts[from];
        a.balance = old.balance;
        a.unlockAt = old.unlockAt;
    }
}
