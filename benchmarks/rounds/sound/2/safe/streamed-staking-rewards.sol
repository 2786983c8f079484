// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Staking farm. Stakers gain reward tokens by the second; the funder gives them up on purpose.
// Rewards for time when nobody was staked can be taken back by the funder.
contract StreamedStakingRewards {
    uint256 private constant SCALE = 1e30;
    IERC20 public immutable staking;
    IERC20 public immutable reward;
    address public immutable funder;
    uint256 public rate;
    uint256 public endsAt;
    uint256 public updatedAt;
    uint256 public index;
    uint256 public totalStaked;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public earned;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 staking_, IERC20 reward_) {
        staking = staking_;
        reward = reward_;
        funder = msg.sender;
    }

    function fund(uint96 perSecond, uint24 duration) external nonReentrant {
        require(msg.sender == funder && block.timestamp >= endsAt && duration > 0, "cannot fund");
        _update();
        rate = perSecond;
        updatedAt = block.timestamp;
        endsAt = block.timestamp + duration;
        _pull(reward, uint256(perSecond) * duration);
    }

    function stake(uint256 amount) external nonReentrant {
        _update();
        staked[msg.sender] += amount;
        totalStaked += amount;
        _pull(staking, amount);
    }

    function unstake(uint256 amount) external nonReentrant {
        _update();
        staked[msg.sender] -= amount;
        totalStaked -= amount;
        _push(staking, msg.sender, amount);
    }

    function harvest() external nonReentrant {
        _update();
        uint256 amount = earned[msg.sender];
        earned[msg.sender] = 0;
        _push(reward, msg.sender, amount);
    }

    function _update() private {
        uint256 until = block.timestamp < endsAt ? block.timestamp : endsAt;
        uint256 emitted = (until - updatedAt) * rate;
        updatedAt = until;
        if (totalStaked == 0) earned[funder] += emitted;
        else index += emitted * SCALE / totalStaked;
        earned[msg.sender] += staked[msg.sender] * (index - indexOf[msg.sender]) / SCALE;
        indexOf[msg.sender] = index;
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
