// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev For plain ERC-20 tokens: no transfer fees, rebasing or hooks.
library SafeTransfer {
    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Stakers of the 18-decimal protocol token share USDC revenue, streamed over a week.
contract RevenueStaking {
    using SafeTransfer for IERC20;

    struct Staker { uint256 balance; uint256 index; uint256 owed; }

    uint256 public constant PERIOD = 7 days;
    uint256 private constant SCALE = 1e18;
    IERC20 public immutable stakeToken;
    IERC20 public immutable usdc;
    address public immutable distributor;

    uint256 public totalStaked;
    uint256 public index;
    uint256 public undistributed;
    uint256 public lastUpdate;
    uint256 public periodEnd;
    mapping(address => Staker) public stakers;

    constructor(IERC20 stakeToken_, IERC20 usdc_, address distributor_) {
        require(stakeToken_ != usdc_, "same token");
        stakeToken = stakeToken_;
        usdc = usdc_;
        distributor = distributor_;
    }

    function notifyRevenue(uint256 amount) external {
        require(msg.sender == distributor, "not distributor");
        _accrue();
        usdc.pull(msg.sender, amount);
        undistributed += amount;
        periodEnd = block.timestamp + PERIOD;
    }

    function stake(uint256 amount) external {
        require(amount > 0, "zero");
        Staker storage s = _sync(msg.sender);
        s.balance += amount;
        totalStaked += amount;
        stakeToken.pull(msg.sender, amount);
    }

    function unstake(uint256 amount) external {
        Staker storage s = _sync(msg.sender);
        s.balance -= amount;
        totalStaked -= amount;
        stakeToken.push(msg.sender, amount);
    }

    function claim(address to) external {
        Staker storage s = _sync(msg.sender);
        uint256 amount = s.owed;
        s.owed = 0;
        if (amount > 0) usdc.push(to, amount);
    }

    function _sync(address user) internal returns (Staker storage s) {
        _accrue();
        s = stakers[user];
        s.owed += s.balance * (index - s.index) / SCALE;
        s.index = index;
    }

    /// @dev Revenue not streamed while nobody is staked rolls forward.
    function _accrue() internal {
        if (totalStaked > 0 && lastUpdate < periodEnd) {
            uint256 upTo = block.timestamp < periodEnd ? block.timestamp : periodEnd;
            uint256 reward = undistributed * (upTo - lastUpdate) / (periodEnd - lastUpdate);
            undistributed -= reward;
            index += reward * SCALE / totalStaked;
        }
        lastUpdate = block.timestamp;
    }
}
