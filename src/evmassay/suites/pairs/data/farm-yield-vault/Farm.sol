// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IFarmToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Holds stakes, and the rewards that its distributor allots to each staker.
contract Farm {
    IFarmToken public immutable stakeToken;
    IFarmToken public immutable payToken;
    address public immutable distributor = msg.sender;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public earned;

    constructor(IFarmToken stakeToken_, IFarmToken payToken_) {
        stakeToken = stakeToken_;
        payToken = payToken_;
    }

    function allot(address account, uint256 amount) external {
        require(msg.sender == distributor, "not the distributor");
        earned[account] += amount;
        require(payToken.transferFrom(msg.sender, address(this), amount), "not paid");
    }

    function stake(uint256 amount) external {
        staked[msg.sender] += amount;
        require(stakeToken.transferFrom(msg.sender, address(this), amount), "not paid");
    }

    function unstake(uint256 amount) external {
        staked[msg.sender] -= amount;
        require(stakeToken.transfer(msg.sender, amount), "not paid");
    }

    function getReward(address account) external {
        uint256 amount = earned[account];
        earned[account] = 0;
        require(payToken.transfer(account, amount), "not paid");
    }
}
