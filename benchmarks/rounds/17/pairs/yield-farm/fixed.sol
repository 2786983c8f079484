// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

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

/// Streams a reward token to LP stakers.
contract LiquidityFarm is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Account {
        uint256 staked;
        uint256 index;
        uint256 accrued;
    }

    uint256 public constant DURATION = 14 days;
    uint256 private constant SCALE = 1e27;

    IERC20 public immutable lpToken;
    IERC20 public immutable rewardToken;
    address public immutable distributor;
    uint256 public totalStaked;
    uint256 public rate;
    uint256 public finishAt;
    uint256 public updatedAt;
    uint256 public index;
    uint256 public carry;
    mapping(address => Account) public accounts;

    event Staked(address indexed account, uint256 amount);
    event Harvested(address indexed account, uint256 amount);

    modifier checkpoint(address account) {
        _accrue();
        Account storage a = accounts[account];
        a.accrued += (a.staked * (index - a.index)) / SCALE;
        a.index = index;
        _;
    }

    constructor(IERC20 lpToken_, IERC20 rewardToken_, address distributor_) {
        require(lpToken_ != rewardToken_, "same token");
        lpToken = lpToken_;
        rewardToken = rewardToken_;
        distributor = distributor_;
    }

    function stake(uint256 amount) external nonReentrant checkpoint(msg.sender) {
        _stake(msg.sender, amount);
    }

    function stakeFor(address beneficiary, uint256 amount) external nonReentrant checkpoint(beneficiary) {
        require(beneficiary != address(0), "zero address");
        _stake(beneficiary, amount);
    }

    function unstake(uint256 amount) external nonReentrant checkpoint(msg.sender) {
        accounts[msg.sender].staked -= amount;
        totalStaked -= amount;
        lpToken.safeTransfer(msg.sender, amount);
    }

    function harvest() external nonReentrant checkpoint(msg.sender) {
        uint256 amount = accounts[msg.sender].accrued;
        accounts[msg.sender].accrued = 0;
        rewardToken.safeTransfer(msg.sender, amount);
        emit Harvested(msg.sender, amount);
    }

    function notifyReward(uint256 amount) external nonReentrant {
        require(msg.sender == distributor, "not distributor");
        _accrue();
        rewardToken.safeTransferFrom(msg.sender, address(this), amount);
        uint256 total = amount + carry;
        if (block.timestamp < finishAt) total += (finishAt - block.timestamp) * rate;
        rate = total / DURATION;
        carry = total % DURATION;
        updatedAt = block.timestamp;
        finishAt = block.timestamp + DURATION;
    }

    function _stake(address account, uint256 amount) private {
        require(amount > 0, "zero amount");
        accounts[account].staked += amount;
        totalStaked += amount;
        lpToken.safeTransferFrom(msg.sender, address(this), amount);
        emit Staked(account, amount);
    }

    function _accrue() private {
        uint256 t = block.timestamp < finishAt ? block.timestamp : finishAt;
        if (t <= updatedAt) return;
        uint256 emitted = (t - updatedAt) * rate;
        if (totalStaked == 0) carry += emitted;
        else index += (emitted * SCALE) / totalStaked;
        updatedAt = t;
    }
}
