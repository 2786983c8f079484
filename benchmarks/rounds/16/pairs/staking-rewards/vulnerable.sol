// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Streams rewards to stakers. Staked positions can be moved between wallets.
contract StakingGauge {
    using SafeERC20 for IERC20;

    uint256 public constant DURATION = 7 days;
    uint256 private constant PRECISION = 1e27;

    IERC20 public immutable stakeToken;
    IERC20 public immutable rewardToken;
    address public immutable distributor;

    uint256 public totalStaked;
    uint256 public scaledRate;
    uint256 public periodFinish;
    uint256 public lastUpdate;
    uint256 public rewardIndex;
    uint256 public scaledIdle;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public userIndex;
    mapping(address => uint256) public accrued;

    event PositionMoved(address indexed from, address indexed to, uint256 amount);
    event RewardPaid(address indexed user, uint256 amount);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC20 stakeToken_, IERC20 rewardToken_, address distributor_) {
        stakeToken = stakeToken_;
        rewardToken = rewardToken_;
        distributor = distributor_;
    }

    function stake(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        staked[msg.sender] += amount;
        totalStaked += amount;
        stakeToken.pull(msg.sender, amount);
        emit PositionMoved(address(0), msg.sender, amount);
    }

    function unstake(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        staked[msg.sender] -= amount;
        totalStaked -= amount;
        stakeToken.safeTransfer(msg.sender, amount);
        emit PositionMoved(msg.sender, address(0), amount);
    }

    function moveStake(address to, uint256 amount) external nonReentrant {
        require(to != address(0) && to != address(this), "bad recipient");
        _checkpoint(msg.sender);
        staked[msg.sender] -= amount;
        staked[to] += amount;
        emit PositionMoved(msg.sender, to, amount);
    }

    function claim() external nonReentrant returns (uint256 amount) {
        _checkpoint(msg.sender);
        amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        rewardToken.safeTransfer(msg.sender, amount);
        emit RewardPaid(msg.sender, amount);
    }

    /// @notice Starts a new period, rolling in everything not yet distributed.
    function notifyReward(uint256 amount) external nonReentrant {
        require(msg.sender == distributor, "not distributor");
        _updateIndex();
        uint256 budget = amount * PRECISION + scaledIdle;
        if (block.timestamp < periodFinish) budget += (periodFinish - block.timestamp) * scaledRate;
        scaledIdle = 0;
        scaledRate = budget / DURATION;
        lastUpdate = block.timestamp;
        periodFinish = block.timestamp + DURATION;
        rewardToken.pull(msg.sender, amount);
    }

    function _updateIndex() private {
        uint256 end = block.timestamp < periodFinish ? block.timestamp : periodFinish;
        if (end <= lastUpdate) return;
        uint256 emitted = (end - lastUpdate) * scaledRate;
        if (totalStaked == 0) scaledIdle += emitted;
        else rewardIndex += emitted / totalStaked;
        lastUpdate = end;
    }

    function _checkpoint(address user) private {
        _updateIndex();
        accrued[user] += staked[user] * (rewardIndex - userIndex[user]) / PRECISION;
        userIndex[user] = rewardIndex;
    }
}
