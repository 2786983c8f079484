// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

interface IFarm {
    function stake(uint256 amount) external;
    function unstake(uint256 amount) external;
    function staked(address account) external view returns (uint256);
    /// Sends the account's pending rewards to the account. Callable by anyone.
    function getReward(address account) external;
}

/// Stakes deposits in a farm and passes the farm's reward token through to depositors.
contract FarmVault is ReentrancyGuard {
    uint256 private constant PRECISION = 1e27;
    IERC20 public immutable want;
    IERC20 public immutable reward;
    IFarm public immutable farm;

    uint256 public totalDeposits;
    uint256 public rewardIndex;
    uint256 public rewardReserve;
    mapping(address => uint256) public deposits;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public accrued;

    constructor(IERC20 want_, IERC20 reward_, IFarm farm_) {
        require(want_ != reward_, "same token");
        want = want_;
        reward = reward_;
        farm = farm_;
    }

    function deposit(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        deposits[msg.sender] += amount;
        totalDeposits += amount;
        require(want.transferFrom(msg.sender, address(this), amount), "transfer");
        require(want.approve(address(farm), amount), "approve");
        farm.stake(amount);
    }

    function withdraw(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        deposits[msg.sender] -= amount;
        totalDeposits -= amount;
        farm.unstake(amount);
        require(want.transfer(msg.sender, amount), "transfer");
    }

    function claim() external nonReentrant returns (uint256 amount) {
        _checkpoint(msg.sender);
        amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        rewardReserve -= amount;
        require(reward.transfer(msg.sender, amount), "transfer");
    }

    function _harvest() private {
        if (totalDeposits == 0) return;
        uint256 base = reward.balanceOf(address(this));
        farm.getReward(address(this));
        uint256 gained = reward.balanceOf(address(this)) - base;
        rewardReserve += gained;
        rewardIndex += gained * PRECISION / totalDeposits;
    }

    function _checkpoint(address user) private {
        _harvest();
        accrued[user] += deposits[user] * (rewardIndex - indexOf[user]) / PRECISION;
        indexOf[user] = rewardIndex;
    }
}
