// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract TransferableStakePool {
    IERC20 public immutable stakeToken;
    IERC20 public immutable rewardToken;
    address public immutable funder;
    uint256 public rate;
    uint256 public remaining;
    uint256 public updatedAt;
    uint256 public index;
    uint256 public totalStaked;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public userIndex;
    mapping(address => uint256) public owed;

    constructor(IERC20 stakeToken_, IERC20 rewardToken_) {
        stakeToken = stakeToken_;
        rewardToken = rewardToken_;
        funder = msg.sender;
    }

    function fund(uint256 amount, uint256 rate_) external {
        require(msg.sender == funder && rate_ <= type(uint128).max, "not allowed");
        _settle(msg.sender);
        require(rewardToken.transferFrom(msg.sender, address(this), amount), "transfer");
        remaining += amount;
        rate = rate_;
    }

    function stake(uint256 amount) external {
        _settle(msg.sender);
        require(stakeToken.transferFrom(msg.sender, address(this), amount), "transfer");
        staked[msg.sender] += amount;
        totalStaked += amount;
    }

    function unstake(uint256 amount) external {
        _settle(msg.sender);
        staked[msg.sender] -= amount;
        totalStaked -= amount;
        require(stakeToken.transfer(msg.sender, amount), "transfer");
    }

    function moveStake(address to, uint256 amount) external {
        _settle(msg.sender);
        _settle(to);
        staked[msg.sender] -= amount;
        staked[to] += amount;
    }

    function claim() external {
        _settle(msg.sender);
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        require(rewardToken.transfer(msg.sender, amount), "transfer");
    }

    function _settle(address account) private {
        if (totalStaked > 0) {
            uint256 released = (block.timestamp - updatedAt) * rate;
            if (released > remaining) released = remaining;
            remaining -= released;
            index += (released * 1e36) / totalStaked;
        }
        updatedAt = block.timestamp;
        owed[account] += (staked[account] * (index - userIndex[account])) / 1e36;
        userIndex[account] = index;
    }
}
