// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract GuildBank {
    uint256 public totalShares;
    mapping(address => uint256) public shares;
    bool private busy;

    event Transfer(address indexed from, address indexed to, uint256 amount);

    constructor(address[] memory members, uint256[] memory amounts) {
        require(members.length == amounts.length, "length");
        for (uint256 i; i < members.length; i++) {
            shares[members[i]] += amounts[i];
            totalShares += amounts[i];
            emit Transfer(address(0), members[i], amounts[i]);
        }
    }

    function transfer(address to, uint256 amount) external {
        require(to != address(0), "recipient");
        shares[msg.sender] -= amount;
        shares[to] += amount;
        emit Transfer(msg.sender, to, amount);
    }

    function leave(uint256 amount, address[] calldata tokens) external {
        require(!busy && amount > 0, "not allowed");
        busy = true;
        uint256 supply = totalShares;
        shares[msg.sender] -= amount;
        totalShares = supply - amount;
        address previous;
        for (uint256 i; i < tokens.length; i++) {
            require(tokens[i] >= previous, "order");
            previous = tokens[i];
            uint256 payout = (IERC20(previous).balanceOf(address(this)) * amount) / supply;
            require(IERC20(previous).transfer(msg.sender, payout), "transfer");
        }
        emit Transfer(msg.sender, address(0), amount);
        busy = false;
    }
}
