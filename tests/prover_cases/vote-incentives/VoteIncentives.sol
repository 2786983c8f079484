// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Pays incentives to those who voted for a gauge, epoch by epoch.
contract VoteIncentives {
    uint256 public constant EPOCH = 7 days;
    IERC20 public immutable reward;
    address public immutable registrar;
    uint256 public immutable start;
    mapping(address => uint256) public power;
    mapping(uint256 => uint256) public pot;
    mapping(uint256 => uint256) public totalVotes;
    mapping(uint256 => mapping(address => uint256)) public votes;
    mapping(uint256 => mapping(address => bool)) public claimed;

    constructor(IERC20 reward_) {
        reward = reward_;
        registrar = msg.sender;
        start = block.timestamp;
    }

    function currentEpoch() public view returns (uint256) {
        return (block.timestamp - start) / EPOCH;
    }

    function setPower(address voter, uint256 amount) external {
        require(msg.sender == registrar, "not registrar");
        power[voter] = amount;
    }

    function vote() external {
        uint256 epoch = currentEpoch();
        require(votes[epoch][msg.sender] == 0, "voted");
        votes[epoch][msg.sender] = power[msg.sender];
        totalVotes[epoch] += power[msg.sender];
    }

    function fund(uint256 amount) external {
        require(totalVotes[currentEpoch()] > 0, "no votes yet");
        require(reward.transferFrom(msg.sender, address(this), amount), "transfer failed");
        pot[currentEpoch()] += amount;
    }

    function earned(address voter, uint256 epoch) public view returns (uint256) {
        if (claimed[epoch][voter] || totalVotes[epoch] == 0) return 0;
        return pot[epoch] * votes[epoch][voter] / totalVotes[epoch];
    }

    function claim(uint256[] calldata epochs) external {
        uint256 total;
        for (uint256 i; i < epochs.length; ++i) {
            require(epochs[i] < currentEpoch(), "epoch running");
            total += earned(msg.sender, epochs[i]);
        }
        for (uint256 i; i < epochs.length; ++i) claimed[epochs[i]][msg.sender] = true;
        require(reward.transfer(msg.sender, total), "transfer failed");
    }
}
