// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IMarketToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract MoneyMarket {
    mapping(address => mapping(address => uint256)) public suppliedOf;

    function supply(address asset, uint256 amount) external {
        suppliedOf[asset][msg.sender] += amount;
        require(IMarketToken(asset).transferFrom(msg.sender, address(this), amount), "not paid");
    }

    function withdraw(address asset, uint256 amount, address to) external {
        suppliedOf[asset][msg.sender] -= amount;
        require(IMarketToken(asset).transfer(to, amount), "not paid");
    }
}
