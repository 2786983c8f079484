// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IBaseRewardPool {
    function stake(uint256 amount) external returns (bool);
    function withdraw(uint256 amount, bool claim) external returns (bool);
    /// @notice Sends the rewards that `account` has earned to `account`.
    function getReward(address account, bool claimExtras) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract BoostedStaker {
    using SafeTransfer for IERC20;

    uint256 private constant SCALE = 1e27;
    IERC20 public immutable lpToken;
    IERC20 public immutable rewardToken;
    IBaseRewardPool public immutable rewardPool;
    uint256 public totalStaked;
    uint256 public rewardIndex;
    uint256 public rewardReserve;
    mapping(address => uint256) public stakeOf;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public accrued;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 lp, IERC20 reward, IBaseRewardPool pool) {
        require(lp != reward, "tokens");
        lpToken = lp;
        rewardToken = reward;
        rewardPool = pool;
        require(lp.approve(address(pool), type(uint256).max), "approve");
    }

    function deposit(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        lpToken.safeTransferFrom(msg.sender, address(this), amount);
        stakeOf[msg.sender] += amount;
        totalStaked += amount;
        require(rewardPool.stake(amount), "stake");
    }

    function withdraw(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        stakeOf[msg.sender] -= amount;
        totalStaked -= amount;
        require(rewardPool.withdraw(amount, false), "withdraw");
        lpToken.safeTransfer(msg.sender, amount);
    }

    function claim() external nonReentrant returns (uint256 amount) {
        _checkpoint(msg.sender);
        amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        rewardReserve -= amount;
        rewardToken.safeTransfer(msg.sender, amount);
    }

    function _checkpoint(address user) internal {
        _harvest();
        accrued[user] += stakeOf[user] * (rewardIndex - indexOf[user]) / SCALE;
        indexOf[user] = rewardIndex;
    }

    function _harvest() internal {
        if (totalStaked == 0) return;
        uint256 held = rewardToken.balanceOf(address(this));
        require(rewardPool.getReward(address(this), false), "claim");
        uint256 gained = rewardToken.balanceOf(address(this)) - held;
        rewardReserve += gained;
        rewardIndex += gained * SCALE / totalStaked;
    }
}
