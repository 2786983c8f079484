// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract EpochIncentivePool {
    IERC20 public immutable stakeToken;
    IERC20 public immutable rewardToken;
    uint256 public immutable genesis = block.timestamp;
    address public immutable sponsor = msg.sender;
    mapping(uint256 => uint256) public rewards;
    mapping(uint256 => uint256) public totalWeight;
    mapping(uint256 => mapping(address => uint256)) public weight;
    mapping(uint256 => mapping(address => uint256)) public principal;

    constructor(IERC20 s, IERC20 r) { require(s != r, "tokens"); stakeToken = s; rewardToken = r; }

    function epoch() public view returns (uint256) {
        return (block.timestamp - genesis) / 7 days;
    }

    function fund(uint256 e, uint256 amount) external {
        require(msg.sender == sponsor && e >= epoch(), "fund");
        rewards[e] += amount;
        require(rewardToken.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function reclaim(uint256 e) external {
        require(e < epoch() && totalWeight[e] == 0, "state");
        uint256 amount = rewards[e];
        rewards[e] = 0;
        require(rewardToken.transfer(sponsor, amount), "transfer");
    }

    function deposit(uint256 amount) external returns (uint256 e) {
        e = epoch() + 1;
        principal[e][msg.sender] += amount;
        weight[e][msg.sender] += amount;
        totalWeight[e] += amount;
        require(stakeToken.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function withdraw(uint256 e, uint256 amount) external {
        require(e != epoch(), "running");
        principal[e][msg.sender] -= amount;
        if (e > epoch()) {
            totalWeight[e] -= amount;
            weight[e][msg.sender] -= amount;
        }
        require(stakeToken.transfer(msg.sender, amount), "transfer");
    }

    function claim(uint256 e) external {
        uint256 w = weight[e][msg.sender];
        require(e < epoch() && w > 0, "state");
        weight[e][msg.sender] = 0;
        require(rewardToken.transfer(msg.sender, rewards[e] * w / totalWeight[e]), "transfer");
    }
}
