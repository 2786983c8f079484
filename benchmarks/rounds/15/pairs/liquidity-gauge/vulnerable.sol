// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Streams weekly incentives to stakers of an LP token.
contract LiquidityGauge is ReentrancyGuard {
    using TokenOps for IERC20;

    uint256 public constant PERIOD = 7 days;
    uint256 private constant SCALE = 1e27;

    IERC20 public immutable lpToken;
    IERC20 public immutable rewardToken;
    address public immutable distributor;

    uint256 public totalStaked;
    uint256 public scaledRate;
    uint256 public scaledIdle;
    uint256 public periodFinish;
    uint256 public lastUpdate;
    uint256 public rewardIndex;

    mapping(address => uint256) public stakeOf;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public accrued;

    event StakeMoved(address indexed from, address indexed to, uint256 amount);
    event RewardPaid(address indexed account, uint256 amount);
    event RewardAdded(uint256 amount, uint256 finish);

    constructor(IERC20 lpToken_, IERC20 rewardToken_, address distributor_) {
        require(lpToken_ != rewardToken_ && distributor_ != address(0), "bad config");
        lpToken = lpToken_;
        rewardToken = rewardToken_;
        distributor = distributor_;
    }

    function stake(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        lpToken.pull(msg.sender, amount);
        stakeOf[msg.sender] += amount;
        totalStaked += amount;
        emit StakeMoved(address(0), msg.sender, amount);
    }

    function unstake(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        stakeOf[msg.sender] -= amount;
        totalStaked -= amount;
        lpToken.push(msg.sender, amount);
        emit StakeMoved(msg.sender, address(0), amount);
    }

    function moveStake(address to, uint256 amount) external nonReentrant {
        require(to != address(0) && to != address(this), "bad recipient");
        _checkpoint(msg.sender);
        stakeOf[msg.sender] -= amount;
        stakeOf[to] += amount;
        emit StakeMoved(msg.sender, to, amount);
    }

    function claim() external nonReentrant returns (uint256 amount) {
        _checkpoint(msg.sender);
        amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        rewardToken.push(msg.sender, amount);
        emit RewardPaid(msg.sender, amount);
    }

    /// @notice Starts a new period, rolling over whatever has not been streamed to stakers.
    function notifyReward(uint256 amount) external nonReentrant {
        require(msg.sender == distributor, "not distributor");
        _updateIndex();
        rewardToken.pull(msg.sender, amount);
        uint256 budget = amount * SCALE + scaledIdle;
        if (block.timestamp < periodFinish) budget += (periodFinish - block.timestamp) * scaledRate;
        scaledIdle = 0;
        scaledRate = budget / PERIOD;
        lastUpdate = block.timestamp;
        periodFinish = block.timestamp + PERIOD;
        emit RewardAdded(amount, periodFinish);
    }

    function _updateIndex() private {
        uint256 upTo = block.timestamp < periodFinish ? block.timestamp : periodFinish;
        if (upTo <= lastUpdate) return;
        uint256 streamed = (upTo - lastUpdate) * scaledRate;
        if (totalStaked == 0) scaledIdle += streamed;
        else rewardIndex += streamed / totalStaked;
        lastUpdate = upTo;
    }

    function _checkpoint(address account) private {
        _updateIndex();
        accrued[account] += (stakeOf[account] * (rewardIndex - indexOf[account])) / SCALE;
        indexOf[account] = rewardIndex;
    }
}
