// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IModuleToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract StakingModule {
    IModuleToken public immutable token;
    mapping(address => uint256) public stakedBalance;

    constructor(IModuleToken token_) {
        token = token_;
    }

    function stake(uint256 amount) external {
        stakedBalance[msg.sender] += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "not paid");
    }

    function unstake(uint256 amount) external {
        stakedBalance[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount), "not paid");
    }
}
