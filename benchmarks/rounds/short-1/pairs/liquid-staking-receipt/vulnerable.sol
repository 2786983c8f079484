// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract StakingReceipt {
    IERC20 public immutable stakeToken;
    IERC20 public immutable rewardToken;
    uint256 public immutable rate;
    uint256 public totalSupply;
    uint256 public index;
    uint256 public updatedAt;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public owed;

    constructor(IERC20 stakeToken_, IERC20 rewardToken_, uint256 rate_) {
        require(stakeToken_ != rewardToken_, "tokens");
        stakeToken = stakeToken_;
        rewardToken = rewardToken_;
        rate = rate_;
    }

    function stake(uint256 amount) external {
        _sync(msg.sender);
        balanceOf[msg.sender] += amount;
        totalSupply += amount;
        require(stakeToken.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function unstake(uint256 amount) external {
        _sync(msg.sender);
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        require(stakeToken.transfer(msg.sender, amount), "transfer");
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(to != address(0), "recipient");
        _sync(msg.sender);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function claim() external {
        _sync(msg.sender);
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        require(rewardToken.transfer(msg.sender, amount), "transfer");
    }

    function _sync(address user) internal {
        if (totalSupply > 0) index += (block.timestamp - updatedAt) * rate * 1e30 / totalSupply;
        updatedAt = block.timestamp;
        owed[user] += balanceOf[user] * (index - indexOf[user]) / 1e30;
        indexOf[user] = index;
    }
}
