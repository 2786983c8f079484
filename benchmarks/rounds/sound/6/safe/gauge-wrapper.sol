// Intended: LP tokens are staked in an outside gauge and its rewards are shared by stake, less a 10% treasury fee.
// Intended: the emergency exit returns the principal and gives up the caller's unclaimed rewards to the treasury.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

interface IGauge {
    function deposit(uint256 amount) external;
    function withdraw(uint256 amount) external;
    function getReward(address account) external;
}

contract GaugeWrapper {
    IERC20 public immutable lp;
    IERC20 public immutable reward;
    IGauge public immutable gauge;
    address public immutable treasury;
    uint256 public totalStaked;
    uint256 public index;
    uint256 public accounted;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public owed;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 lp_, IERC20 reward_, IGauge gauge_, address treasury_) {
        require(lp_ != reward_, "same token");
        lp = lp_;
        reward = reward_;
        gauge = gauge_;
        treasury = treasury_;
    }

    function deposit(uint256 amount) external nonReentrant {
        _harvest();
        _settle(msg.sender);
        staked[msg.sender] += amount;
        totalStaked += amount;
        lp.safeTransferFrom(msg.sender, address(this), amount);
        require(lp.approve(address(gauge), amount), "approve");
        gauge.deposit(amount);
    }

    function withdraw(uint256 amount) external nonReentrant {
        _harvest();
        _settle(msg.sender);
        _unstake(amount);
    }

    function emergencyExit() external nonReentrant {
        _settle(msg.sender);
        uint256 forfeited = owed[msg.sender];
        owed[msg.sender] = 0;
        owed[treasury] += forfeited;
        _unstake(staked[msg.sender]);
    }

    function claim() external nonReentrant {
        _harvest();
        _settle(msg.sender);
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        accounted -= amount;
        reward.safeTransfer(msg.sender, amount);
    }

    function _unstake(uint256 amount) private {
        staked[msg.sender] -= amount;
        totalStaked -= amount;
        gauge.withdraw(amount);
        lp.safeTransfer(msg.sender, amount);
    }

    function _harvest() private {
        gauge.getReward(address(this));
        uint256 fresh = reward.balanceOf(address(this)) - accounted;
        accounted += fresh;
        uint256 fee = totalStaked == 0 ? fresh : fresh / 10;
        owed[treasury] += fee;
        if (totalStaked > 0) index += (fresh - fee) * 1e27 / totalStaked;
    }

    function _settle(address user) private {
        owed[user] += staked[user] * (index - indexOf[user]) / 1e27;
        indexOf[user] = index;
    }
}
