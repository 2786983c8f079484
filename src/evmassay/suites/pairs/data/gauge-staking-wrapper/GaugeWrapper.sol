// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 held = token.balanceOf(address(this));
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length != 0 : abi.decode(ret, (bool))), "token call");
    }
}

interface IApprove {
    function approve(address spender, uint256 amount) external returns (bool);
}

/// @dev Convex-style reward pool.
interface IRewardPool {
    function stakingToken() external view returns (address);
    function rewardToken() external view returns (address);
    function stake(uint256 amount) external returns (bool);
    function withdraw(uint256 amount, bool claim) external returns (bool);
    function getReward(address account, bool claimExtras) external returns (bool);
}

/// @notice Transferable receipt for LP tokens staked in a pool that streams a single reward token.
contract GaugeWrapper {
    using SafeToken for IERC20;

    uint256 private constant RAY = 1e27;
    IRewardPool public immutable pool;
    IERC20 public immutable lp;
    IERC20 public immutable reward;
    uint256 public totalSupply;
    uint256 public rewardIndex;
    uint256 public rewardReserve;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public earned;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IRewardPool pool_) {
        pool = pool_;
        lp = IERC20(pool_.stakingToken());
        reward = IERC20(pool_.rewardToken());
        require(lp != reward, "same token");
        require(IApprove(address(lp)).approve(address(pool_), type(uint256).max), "approve");
    }

    function deposit(uint256 amount) external nonReentrant {
        _harvest();
        _settle(msg.sender);
        balanceOf[msg.sender] += amount;
        totalSupply += amount;
        lp.pull(msg.sender, amount);
        require(pool.stake(amount), "stake");
    }

    function withdraw(uint256 amount) external nonReentrant {
        _harvest();
        _settle(msg.sender);
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        require(pool.withdraw(amount, false), "unstake");
        lp.push(msg.sender, amount);
    }

    function transfer(address to, uint256 amount) external nonReentrant returns (bool) {
        require(to != address(0), "recipient");
        _harvest();
        _settle(msg.sender);
        _settle(to);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function claim() external nonReentrant returns (uint256 amount) {
        _harvest();
        _settle(msg.sender);
        amount = earned[msg.sender];
        earned[msg.sender] = 0;
        rewardReserve -= amount;
        reward.push(msg.sender, amount);
    }

    function _harvest() private {
        if (totalSupply == 0) return;
        uint256 known = reward.balanceOf(address(this));
        require(pool.getReward(address(this), false), "harvest");
        uint256 gained = reward.balanceOf(address(this)) - known;
        rewardReserve += gained;
        rewardIndex += gained * RAY / totalSupply;
    }

    function _settle(address account) private {
        earned[account] += balanceOf[account] * (rewardIndex - indexOf[account]) / RAY;
        indexOf[account] = rewardIndex;
    }
}
