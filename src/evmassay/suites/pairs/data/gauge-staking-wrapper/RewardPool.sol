// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IRewardPoolToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Holds stakes, and the rewards that its distributor allots to each staker.
contract RewardPool {
    IRewardPoolToken public immutable stakingToken;
    IRewardPoolToken public immutable rewardToken;
    address public immutable distributor = msg.sender;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public earned;

    constructor(IRewardPoolToken stakingToken_, IRewardPoolToken rewardToken_) {
        stakingToken = stakingToken_;
        rewardToken = rewardToken_;
    }

    function allot(address account, uint256 amount) external {
        require(msg.sender == distributor, "not the distributor");
        earned[account] += amount;
        require(rewardToken.transferFrom(msg.sender, address(this), amount), "not paid");
    }

    function stake(uint256 amount) external returns (bool) {
        balanceOf[msg.sender] += amount;
        return stakingToken.transferFrom(msg.sender, address(this), amount);
    }

    function withdraw(uint256 amount, bool) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        return stakingToken.transfer(msg.sender, amount);
    }

    function getReward(address account, bool) external returns (bool) {
        uint256 amount = earned[account];
        earned[account] = 0;
        return rewardToken.transfer(account, amount);
    }
}
