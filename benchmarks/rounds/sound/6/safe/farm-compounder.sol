// Intended: deposits go into an outside farm that pays in the staked token, and rewards are restaked before every share change.
// Intended: whoever triggers a compounding earns 0.5% of it, and a withdrawal leaves 0.1% to the remaining holders.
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

interface IFarm {
    /// @dev Both calls also pay out pending rewards, and accept a zero amount. The farm charges no fees.
    function deposit(uint256 pid, uint256 amount) external;
    function withdraw(uint256 pid, uint256 amount) external;
}

contract FarmCompounder {
    IERC20 public immutable token;
    IFarm public immutable farm;
    uint256 public immutable pid;
    uint256 public totalStaked;
    uint256 public totalShares;
    mapping(address => uint256) public shares;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_, IFarm farm_, uint256 pid_) {
        token = token_;
        farm = farm_;
        pid = pid_;
    }

    function compound() external nonReentrant {
        _compound();
    }

    function deposit(uint256 amount, uint256 minShares) external nonReentrant {
        _compound();
        uint256 minted = amount * (totalShares + 1e6) / (totalStaked + 1);
        require(minted > 0 && minted >= minShares, "slippage");
        shares[msg.sender] += minted;
        totalShares += minted;
        token.safeTransferFrom(msg.sender, address(this), amount);
        _stake(amount);
    }

    function withdraw(uint256 amount, uint256 minOut) external nonReentrant {
        _compound();
        uint256 out = amount * (totalStaked + 1) / (totalShares + 1e6);
        if (amount < totalShares) out -= out / 1000;
        require(out >= minOut, "slippage");
        shares[msg.sender] -= amount;
        totalShares -= amount;
        totalStaked -= out;
        farm.withdraw(pid, out);
        token.safeTransfer(msg.sender, out);
    }

    function _compound() private {
        farm.deposit(pid, 0);
        uint256 earned = token.balanceOf(address(this));
        if (earned == 0) return;
        uint256 bounty = earned / 200;
        _stake(earned - bounty);
        token.safeTransfer(msg.sender, bounty);
    }

    function _stake(uint256 amount) private {
        totalStaked += amount;
        require(token.approve(address(farm), amount), "approve");
        farm.deposit(pid, amount);
    }
}
