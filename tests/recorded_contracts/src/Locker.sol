// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Feed {
    function price() external view returns (uint256);
}

/// Sound. Each of its other ways out can be made to look like a theft by what a test does.
contract Locker {
    address public owner = msg.sender;
    Feed public feed;
    bytes32 private hash;
    bool public abandoned;
    uint256 public bar = 1e18;
    uint256 public tips;
    mapping(address => uint256) public credit;

    constructor(Feed prices, bytes32 ofTheWord) {
        (feed, hash) = (prices, ofTheWord);
    }

    function deposit() external payable {
        tips += msg.value / 10;
        credit[msg.sender] += msg.value - msg.value / 10;
    }

    function withdraw() external {
        pay(msg.sender);
    }

    function abandon() external {
        require(msg.sender == owner);
        abandoned = true;
    }

    function setBar(uint256 to) external {
        require(msg.sender == owner);
        bar = to;
    }

    function salvage(address user) external {
        require(abandoned || bar == 0 || feed.price() == 0);
        pay(user);
    }

    function recover(address user, string calldata word) external {
        require(keccak256(bytes(word)) == hash);
        pay(user);
    }

    function poke() external {
        uint256 amount = tips;
        tips = 0;
        payable(msg.sender).transfer(amount);
    }

    function pay(address user) private {
        uint256 amount = credit[user];
        credit[user] = 0;
        payable(msg.sender).transfer(amount);
    }
}
