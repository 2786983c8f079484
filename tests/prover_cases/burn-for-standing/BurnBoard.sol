// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// Spam control by proof of burn. Ether sent here is destroyed; standing cannot be sold or redeemed.
contract BurnBoard {
    address private constant PYRE = address(0xdead);
    uint256 public constant POINT = 0.01 ether;
    struct Notice { address author; uint256 weight; bytes32 content; }
    mapping(address => uint256) public standing;
    Notice[] public notices;
    uint256 public burned;

    function sacrifice() external payable {
        require(msg.value > 0 && msg.value % POINT == 0, "whole points only");
        standing[msg.sender] += msg.value / POINT;
        burned += msg.value;
        _pay(PYRE, msg.value);
    }

    function post(bytes32 content, uint256 weight) external returns (uint256) {
        require(weight > 0, "no weight");
        standing[msg.sender] -= weight;
        notices.push(Notice(msg.sender, weight, content));
        return notices.length - 1;
    }

    /// Taking a notice down gives half its weight back.
    function retract(uint256 id) external {
        require(notices[id].author == msg.sender, "not author");
        standing[msg.sender] += notices[id].weight / 2;
        delete notices[id];
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
