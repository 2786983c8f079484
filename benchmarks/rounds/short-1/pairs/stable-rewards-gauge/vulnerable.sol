// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function decimals() external view returns (uint8);
}

contract RewardsGauge {
    uint256 private constant SCALE = 1e18;
    uint256 public constant PERIOD = 7 days;
    IERC20 public immutable stakeToken;
    IERC20 public immutable usdc;
    address public immutable distributor;
    uint256 public budget;
    uint256 public finish;
    uint256 public updatedAt;
    uint256 public index;
    uint256 public totalStaked;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public owed;

    constructor(IERC20 stakeToken_, IERC20 usdc_) {
        require(stakeToken_.decimals() == 18 && usdc_.decimals() == 6, "tokens");
        (stakeToken, usdc, distributor) = (stakeToken_, usdc_, msg.sender);
    }

    function notify(uint256 amount) external {
        require(msg.sender == distributor && block.timestamp >= finish, "notify");
        _update(address(0));
        budget = amount;
        updatedAt = block.timestamp;
        finish = block.timestamp + PERIOD;
        require(usdc.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function stake(uint256 amount) external {
        _update(msg.sender);
        staked[msg.sender] += amount;
        totalStaked += amount;
        require(stakeToken.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function unstake(uint256 amount) external {
        _update(msg.sender);
        staked[msg.sender] -= amount;
        totalStaked -= amount;
        require(stakeToken.transfer(msg.sender, amount), "transfer");
    }

    function claim() external {
        _update(msg.sender);
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        require(usdc.transfer(msg.sender, amount), "transfer");
    }

    function _update(address user) internal {
        uint256 time = block.timestamp < finish ? block.timestamp : finish;
        uint256 emitted = budget * (time - updatedAt) * SCALE / PERIOD;
        if (totalStaked > 0) index += emitted / totalStaked;
        else owed[distributor] += emitted / SCALE;
        updatedAt = time;
        owed[user] += staked[user] * (index - indexOf[user]) / SCALE;
        indexOf[user] = index;
    }
}
