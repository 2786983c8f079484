// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

contract Curve is Token {
    uint256 private coins = 100 ether;
    uint256 private reserve = 5 ether;

    function price() external view returns (uint256) {
        return reserve * 1e18 / coins;
    }

    function buy() external payable {
        uint256 out = coins * msg.value / (reserve + msg.value);
        (coins, reserve) = (coins - out, reserve + msg.value);
        issue(msg.sender, out);
    }

    function sell(uint256 amount) external {
        uint256 out = reserve * amount / (coins + amount);
        (coins, reserve) = (coins + amount, reserve - out);
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        payable(msg.sender).transfer(out);
    }
}

contract Lender is Owned {
    Curve private curve;

    constructor(Curve curve_) payable {
        curve = curve_;
    }

    function borrow(uint256 pledge) external {
        curve.transferFrom(msg.sender, address(this), pledge);
        payable(msg.sender).transfer(pledge * curve.price() / 2e18);
    }

    function close() external onlyOwner {
        pay(owner, address(this).balance);
    }
}
