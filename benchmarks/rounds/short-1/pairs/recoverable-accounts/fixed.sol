// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract RecoverableAccounts {
    struct Account {
        address owner;
        address guardian;
        uint256 balance;
        uint256 nonce;
    }

    IERC20 public immutable token;
    Account[] public accounts;

    constructor(IERC20 token_) {
        token = token_;
    }

    function open() external returns (uint256 id) {
        id = accounts.length;
        accounts.push(Account(msg.sender, address(0), 0, 0));
    }

    function deposit(uint256 id, uint256 amount) external {
        require(msg.sender == accounts[id].owner, "owner");
        accounts[id].balance += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function withdraw(uint256 id, uint256 amount) external {
        require(msg.sender == accounts[id].owner, "owner");
        accounts[id].balance -= amount;
        require(token.transfer(msg.sender, amount), "transfer");
    }

    function setGuardian(uint256 id, address guardian) external {
        Account storage a = accounts[id];
        require(msg.sender == a.owner, "owner");
        a.guardian = guardian;
        a.nonce++;
    }

    function recover(uint256 id, address newOwner, uint256 deadline, uint8 v, bytes32 r, bytes32 s) external {
        Account storage a = accounts[id];
        require(newOwner != address(0) && block.timestamp <= deadline, "request");
        bytes32 body = keccak256(abi.encode(block.chainid, address(this), id, newOwner, a.nonce++, deadline));
        address signer = ecrecover(keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", body)), v, r, s);
        require(signer != address(0) && signer == a.guardian, "signature");
        a.owner = newOwner;
    }
}
