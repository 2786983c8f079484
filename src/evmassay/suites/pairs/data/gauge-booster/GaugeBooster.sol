// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IGauge {
    function balanceOf(address account) external view returns (uint256);
    function deposit(uint256 amount) external;
    function withdraw(uint256 amount) external;
    /// @dev Callable by anyone; sends the account's pending rewards to the account.
    function claimRewards(address account) external;
}

/// @notice Pools LP deposits in a gauge and passes the rewards on to depositors, less a fee.
contract GaugeBooster {
    uint256 public constant FEE_BPS = 1000;
    uint256 private constant PRECISION = 1e27;

    IERC20 public immutable lp;
    IERC20 public immutable reward;
    IGauge public immutable gauge;
    address public immutable treasury;

    uint256 public totalDeposits;
    uint256 public rewardIndex;
    uint256 public rewardReserve;
    mapping(address => uint256) public deposits;
    mapping(address => uint256) public userIndex;
    mapping(address => uint256) public pending;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Harvested(uint256 amount, uint256 fee);

    constructor(IERC20 lp_, IERC20 reward_, IGauge gauge_, address treasury_) {
        require(lp_ != reward_ && treasury_ != address(0), "config");
        lp = lp_;
        reward = reward_;
        gauge = gauge_;
        treasury = treasury_;
        require(lp_.approve(address(gauge_), type(uint256).max), "approve");
    }

    function deposit(uint256 amount) external nonReentrant {
        _settle(msg.sender);
        deposits[msg.sender] += amount;
        totalDeposits += amount;
        require(lp.transferFrom(msg.sender, address(this), amount), "transfer");
        gauge.deposit(amount);
    }

    function withdraw(uint256 amount) external nonReentrant {
        _settle(msg.sender);
        deposits[msg.sender] -= amount;
        totalDeposits -= amount;
        gauge.withdraw(amount);
        require(lp.transfer(msg.sender, amount), "transfer");
    }

    function claim() external nonReentrant returns (uint256 amount) {
        _settle(msg.sender);
        amount = pending[msg.sender];
        pending[msg.sender] = 0;
        rewardReserve -= amount;
        require(reward.transfer(msg.sender, amount), "transfer");
    }

    function harvest() external nonReentrant {
        _harvest();
    }

    function _harvest() internal {
        if (totalDeposits == 0) return;
        uint256 baseline = reward.balanceOf(address(this));
        gauge.claimRewards(address(this));
        uint256 gained = reward.balanceOf(address(this)) - baseline;
        if (gained == 0) return;
        uint256 fee = gained * FEE_BPS / 10000;
        rewardReserve += gained;
        pending[treasury] += fee;
        rewardIndex += (gained - fee) * PRECISION / totalDeposits;
        emit Harvested(gained, fee);
    }

    function _settle(address user) internal {
        _harvest();
        pending[user] += deposits[user] * (rewardIndex - userIndex[user]) / PRECISION;
        userIndex[user] = rewardIndex;
    }
}
