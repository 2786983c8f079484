// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract IndexBasket {
    IERC20[] public components;
    uint256[] public units;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    constructor(IERC20[] memory c, uint256[] memory u) {
        require(c.length > 0 && c.length <= 10 && c.length == u.length, "length");
        components = c;
        units = u;
    }

    function issue(uint256 amount, address to) external {
        require(amount > 0 && to != address(0), "params");
        for (uint256 i; i < components.length; i++) {
            uint256 needed = (amount * units[i] + 1e18 - 1) / 1e18;
            require(components[i].transferFrom(msg.sender, address(this), needed), "transfer");
        }
        totalSupply += amount;
        balanceOf[to] += amount;
    }

    function redeem(uint256 amount, address to) external {
        require(to != address(0), "params");
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        for (uint256 i; i < components.length; i++) {
            require(components[i].transfer(to, amount * units[i] / 1e18), "transfer");
        }
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }
}
