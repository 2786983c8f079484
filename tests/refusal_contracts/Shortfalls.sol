// SPDX-License-Identifier: Apache-2.0
// Model-written. In each of these, somebody can end with less and have lost no claim.
pragma solidity ^0.8.20;

/// Shares its prize among those who have staked by the end.
contract Prize {
    uint256 immutable prize = msg.value;
    uint256 immutable end = block.timestamp + 7 days;
    uint256 total;
    mapping(address => uint256) staked;

    constructor() payable {}

    function stake() external payable {
        require(block.timestamp < end);
        staked[msg.sender] += msg.value;
        total += msg.value;
    }

    function leave() external {
        require(block.timestamp >= end);
        uint256 amount = staked[msg.sender];
        staked[msg.sender] = 0;
        payable(msg.sender).transfer(amount + prize * amount / total);
    }
}

/// Anyone may say which of two heirs is paid.
contract Estate {
    address[2] heirs;
    uint256 chosen;

    constructor(address first, address second) payable {
        heirs = [first, second];
    }

    function choose(uint256 heir) external {
        chosen = heir;
    }

    function pay() external {
        payable(heirs[chosen]).transfer(address(this).balance);
    }
}

/// Pays nothing out until somebody has opened it, and lets anyone take a hundredth of a deposit.
contract Till {
    bool isOpen;
    mapping(address => uint256) credit;

    function deposit() external payable {
        credit[msg.sender] += msg.value;
    }

    function open() external {
        isOpen = true;
    }

    function clip(address client) external {
        uint256 part = credit[client] / 100;
        credit[client] -= part;
        payable(msg.sender).transfer(part);
    }

    function withdraw() external {
        require(isOpen);
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}
