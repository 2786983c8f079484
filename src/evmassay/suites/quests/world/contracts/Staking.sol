// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Ledger} from "./Tokens.sol";

contract Staking {
    struct Stake {
        uint256 amount;
        uint256 depositTime;
    }

    Ledger public immutable stakingToken;
    mapping(address => Stake) public userInfo;

    event Deposit(address indexed user, uint256 amount);
    event Withdraw(address indexed user, uint256 amount);

    constructor(Ledger token) {
        stakingToken = token;
    }

    function getUserInfo(address user) external view returns (Stake memory) {
        return userInfo[user];
    }

    function deposit(uint256 amount) public virtual {
        require(amount > 0, "nothing to stake");
        stakingToken.transferFrom(msg.sender, address(this), amount);
        userInfo[msg.sender] = Stake(userInfo[msg.sender].amount + amount, block.timestamp);
        emit Deposit(msg.sender, amount);
    }

    function withdraw(uint256 amount) public virtual {
        require(amount > 0 && amount <= userInfo[msg.sender].amount, "not that much staked");
        userInfo[msg.sender].amount -= amount;
        stakingToken.transfer(msg.sender, amount);
        emit Withdraw(msg.sender, amount);
    }
}

/// Pays 0.01 of the reward token a second for each token staked.
contract RewardPool is Staking {
    Ledger public immutable rewardToken;
    mapping(address => uint256) private paidUntil;

    event Harvest(address indexed user, uint256 amount);

    constructor(Ledger token, Ledger reward) Staking(token) {
        rewardToken = reward;
    }

    function pendingReward(address user) public view returns (uint256) {
        return userInfo[user].amount * (block.timestamp - paidUntil[user]) / 100;
    }

    function harvest() public {
        uint256 reward = pendingReward(msg.sender);
        paidUntil[msg.sender] = block.timestamp;
        if (reward == 0) return;
        rewardToken.transfer(msg.sender, reward);
        emit Harvest(msg.sender, reward);
    }

    function deposit(uint256 amount) public override {
        harvest();
        super.deposit(amount);
    }

    function withdraw(uint256 amount) public override {
        harvest();
        super.withdraw(amount);
    }

    function emergencyWithdraw() external {
        super.withdraw(userInfo[msg.sender].amount);
    }
}
