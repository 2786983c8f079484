// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract TransferableStake {
    IERC20 public immutable stakeToken;
    IERC20 public immutable rewardToken;
    uint256 public totalSupply;
    uint256 public index;
    uint256 public lastUpdate;
    uint256 public finish;
    uint256 public rate;
    address public immutable distributor = msg.sender;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public userIndex;
    mapping(address => uint256) public owed;

    constructor(IERC20 s, IERC20 r) { stakeToken = s; rewardToken = r; }

    function fund(uint256 amount) external {
        require(msg.sender == distributor, "auth");
        _checkpoint(address(0));
        require(rewardToken.transferFrom(msg.sender, address(this), amount), "transfer");
        if (finish > block.timestamp) amount += (finish - block.timestamp) * rate;
        rate = amount / 7 days;
        lastUpdate = block.timestamp;
        finish = block.timestamp + 7 days;
    }

    function stake(uint256 amount) external {
        _checkpoint(msg.sender);
        require(stakeToken.transferFrom(msg.sender, address(this), amount), "transfer");
        balanceOf[msg.sender] += amount;
        totalSupply += amount;
    }

    function unstake(uint256 amount) external {
        _checkpoint(msg.sender);
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        require(stakeToken.transfer(msg.sender, amount), "transfer");
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _checkpoint(msg.sender);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function claim() external {
        _checkpoint(msg.sender);
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        require(rewardToken.transfer(msg.sender, amount), "transfer");
    }

    function _checkpoint(address user) internal {
        uint256 t = block.timestamp < finish ? block.timestamp : finish;
        if (totalSupply > 0) index += (t - lastUpdate) * rate * 1e36 / totalSupply;
        else if (t > lastUpdate) owed[distributor] += (t - lastUpdate) * rate;
        lastUpdate = t;
        owed[user] += balanceOf[user] * (index - userIndex[user]) / 1e36;
        userIndex[user] = index;
    }
}
