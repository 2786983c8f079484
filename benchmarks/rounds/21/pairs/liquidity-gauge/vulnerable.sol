// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract LiquidityGauge {
    uint256 public constant DURATION = 7 days;
    IERC20 public immutable lpToken;
    IERC20 public immutable rewardToken;
    address public immutable distributor;

    uint256 public totalStaked;
    uint256 public rewardRate;
    uint256 public periodEnd;
    uint256 public updatedAt;
    uint256 public index;
    uint256 public undistributed;
    mapping(address => uint256) public stakeOf;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public accrued;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 lpToken_, IERC20 rewardToken_, address distributor_) {
        require(lpToken_ != rewardToken_, "same token");
        lpToken = lpToken_;
        rewardToken = rewardToken_;
        distributor = distributor_;
    }

    function notifyReward(uint256 amount) external nonReentrant {
        require(msg.sender == distributor, "not distributor");
        _updateIndex();
        uint256 total = amount + undistributed;
        if (block.timestamp < periodEnd) total += (periodEnd - block.timestamp) * rewardRate;
        rewardRate = total / DURATION;
        undistributed = total % DURATION;
        updatedAt = block.timestamp;
        periodEnd = block.timestamp + DURATION;
        require(rewardToken.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function deposit(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        totalStaked += amount;
        stakeOf[msg.sender] += amount;
        require(lpToken.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function withdraw(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        stakeOf[msg.sender] -= amount;
        totalStaked -= amount;
        require(lpToken.transfer(msg.sender, amount), "transfer failed");
    }

    function transferStake(address to, uint256 amount) external nonReentrant {
        require(to != address(0) && to != msg.sender, "bad receiver");
        _checkpoint(msg.sender);
        stakeOf[msg.sender] -= amount;
        stakeOf[to] += amount;
    }

    function claim() external nonReentrant {
        _checkpoint(msg.sender);
        uint256 amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        require(rewardToken.transfer(msg.sender, amount), "transfer failed");
    }

    function _checkpoint(address account) internal {
        _updateIndex();
        accrued[account] += stakeOf[account] * (index - indexOf[account]) / 1e30;
        indexOf[account] = index;
    }

    function _updateIndex() internal {
        uint256 upTo = block.timestamp < periodEnd ? block.timestamp : periodEnd;
        if (upTo <= updatedAt) return;
        uint256 emitted = (upTo - updatedAt) * rewardRate;
        if (totalStaked == 0) undistributed += emitted;
        else index += emitted * 1e30 / totalStaked;
        updatedAt = upTo;
    }
}
