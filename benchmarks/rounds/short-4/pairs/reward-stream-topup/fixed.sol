// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract StakingStream {
    uint256 public constant PERIOD = 14 days;
    IERC20 public immutable stakeToken;
    IERC20 public immutable rewardToken;
    uint256 public rate;
    uint256 public finish;
    uint256 public updatedAt;
    uint256 public perShare;
    uint256 public totalStaked;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public paidPerShare;
    mapping(address => uint256) public earned;

    constructor(IERC20 stake_, IERC20 reward_) {
        stakeToken = stake_;
        rewardToken = reward_;
    }

    function fund(uint256 amount) external {
        require(amount > 0, "zero amount");
        _update(msg.sender);
        if (block.timestamp >= finish) {
            finish = block.timestamp + PERIOD;
            rate = amount * 1e18 / PERIOD;
        } else {
            rate += amount * 1e18 / (finish - block.timestamp);
        }
        require(rewardToken.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function stake(uint256 amount) external {
        _update(msg.sender);
        staked[msg.sender] += amount;
        totalStaked += amount;
        require(stakeToken.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function unstake(uint256 amount) external {
        _update(msg.sender);
        staked[msg.sender] -= amount;
        totalStaked -= amount;
        require(stakeToken.transfer(msg.sender, amount), "transfer failed");
    }

    function claim() external {
        _update(msg.sender);
        uint256 amount = earned[msg.sender];
        earned[msg.sender] = 0;
        require(rewardToken.transfer(msg.sender, amount), "transfer failed");
    }

    function _update(address account) private {
        if (finish > updatedAt) {
            if (totalStaked == 0) {
                finish += block.timestamp - updatedAt;
            } else {
                uint256 end = block.timestamp < finish ? block.timestamp : finish;
                perShare += (end - updatedAt) * rate * 1e9 / totalStaked;
            }
        }
        updatedAt = block.timestamp;
        earned[account] += staked[account] * (perShare - paidPerShare[account]) / 1e27;
        paidPerShare[account] = perShare;
    }
}
