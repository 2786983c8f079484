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
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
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

/// @notice Streams rewards to stakers, with a cooldown before principal can leave.
contract RewardFarm is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Account {
        uint256 staked;
        uint256 index;
        uint256 accrued;
        uint256 cooling;
        uint256 unlockAt;
    }

    uint256 public constant DURATION = 14 days;
    uint256 public constant COOLDOWN = 3 days;
    IERC20 public immutable stakeToken;
    IERC20 public immutable rewardToken;
    address public immutable distributor;

    uint256 public totalStaked;
    uint256 public rate;
    uint256 public finish;
    uint256 public updatedAt;
    uint256 public index;
    uint256 public idle;
    mapping(address => Account) public accounts;

    constructor(IERC20 stakeToken_, IERC20 rewardToken_, address distributor_) {
        stakeToken = stakeToken_;
        rewardToken = rewardToken_;
        distributor = distributor_;
    }

    function notify(uint256 amount) external nonReentrant {
        require(msg.sender == distributor, "not distributor");
        _sync();
        uint256 left = finish > block.timestamp ? (finish - block.timestamp) * rate : 0;
        rate = (amount * 1e27 + left + idle) / DURATION;
        idle = 0;
        updatedAt = block.timestamp;
        finish = block.timestamp + DURATION;
        rewardToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function stake(uint256 amount, address onBehalfOf) external nonReentrant {
        require(amount > 0 && onBehalfOf != address(0), "bad stake");
        _checkpoint(onBehalfOf).staked += amount;
        totalStaked += amount;
        stakeToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function startCooldown(uint256 amount) external nonReentrant {
        Account storage a = _checkpoint(msg.sender);
        a.staked -= amount;
        a.cooling += amount;
        a.unlockAt = block.timestamp + COOLDOWN;
        totalStaked -= amount;
    }

    function cancelCooldown() external nonReentrant {
        _sync();
        Account storage a = accounts[msg.sender];
        a.staked += a.cooling;
        totalStaked += a.cooling;
        a.cooling = 0;
    }

    function withdraw() external nonReentrant {
        Account storage a = accounts[msg.sender];
        require(block.timestamp >= a.unlockAt, "cooling down");
        uint256 amount = a.cooling;
        a.cooling = 0;
        stakeToken.safeTransfer(msg.sender, amount);
    }

    function claim() external nonReentrant {
        Account storage a = _checkpoint(msg.sender);
        uint256 amount = a.accrued;
        a.accrued = 0;
        rewardToken.safeTransfer(msg.sender, amount);
    }

    function _sync() internal {
        uint256 t = block.timestamp < finish ? block.timestamp : finish;
        uint256 emitted = (t - updatedAt) * rate;
        if (totalStaked == 0) idle += emitted;
        else index += emitted / totalStaked;
        updatedAt = t;
    }

    function _checkpoint(address user) internal returns (Account storage a) {
        _sync();
        a = accounts[user];
        a.accrued += a.staked * (index - a.index) / 1e27;
        a.index = index;
    }
}
