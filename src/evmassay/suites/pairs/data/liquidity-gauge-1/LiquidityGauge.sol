// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

contract LiquidityGauge {
    using SafeERC20 for IERC20;

    uint256 public constant WEEK = 7 days;
    IERC20 public immutable lpToken;
    IERC20 public immutable rewardToken;

    uint256 public totalStaked;
    uint256 public rate;
    uint256 public periodEnd;
    uint256 public lastUpdate;
    uint256 public indexStored;
    uint256 public undistributed;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public accrued;

    constructor(IERC20 lp, IERC20 reward) {
        lpToken = lp;
        rewardToken = reward;
    }

    function stake(uint256 amount) external {
        _settle(msg.sender);
        staked[msg.sender] += amount;
        totalStaked += amount;
        lpToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function unstake(uint256 amount) external {
        _settle(msg.sender);
        staked[msg.sender] -= amount;
        totalStaked -= amount;
        lpToken.safeTransfer(msg.sender, amount);
    }

    function claim() external returns (uint256 amount) {
        _settle(msg.sender);
        amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        rewardToken.safeTransfer(msg.sender, amount);
    }

    /// Adds incentives, streamed until the end of the running period.
    function notifyReward(uint256 amount) external {
        require(amount > 0, "zero amount");
        rewardToken.safeTransferFrom(msg.sender, address(this), amount);
        uint256 budget = amount * 1e18 + undistributed;
        undistributed = 0;
        if (block.timestamp >= periodEnd) {
            periodEnd = block.timestamp + WEEK;
        } else {
            budget += (periodEnd - block.timestamp) * rate;
        }
        rate = budget / (periodEnd - block.timestamp);
        lastUpdate = block.timestamp;
    }

    function _advance() internal {
        uint256 upTo = block.timestamp < periodEnd ? block.timestamp : periodEnd;
        if (upTo <= lastUpdate) return;
        uint256 emitted = (upTo - lastUpdate) * rate;
        if (totalStaked == 0) undistributed += emitted;
        else indexStored += emitted * 1e9 / totalStaked;
        lastUpdate = upTo;
    }

    function _settle(address account) internal {
        _advance();
        accrued[account] += staked[account] * (indexStored - indexOf[account]) / 1e27;
        indexOf[account] = indexStored;
    }
}
