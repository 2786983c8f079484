// SPDX-License-Identifier: MIT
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

abstract contract Token {
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(to != address(0), "zero address");
        _update(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        require(from != address(0) && to != address(0), "zero address");
        allowance[from][msg.sender] -= amount;
        _update(from, to, amount);
        return true;
    }

    function _update(address from, address to, uint256 amount) internal virtual {
        if (from == address(0)) totalSupply += amount;
        else balanceOf[from] -= amount;
        if (to == address(0)) totalSupply -= amount;
        else balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}

contract StakedDollar is Token {
    struct Exit { address owner; uint256 shares; uint256 assets; uint256 readyAt; }

    string public constant name = "Staked Dollar";
    string public constant symbol = "sUSD";
    uint256 public constant COOLDOWN = 7 days;
    uint256 public constant VESTING = 8 hours;
    IERC20 public immutable asset;
    address public immutable rewarder;
    uint256 public pooled;
    uint256 public lastReward;
    uint256 public lastRewardAt;
    Exit[] public exits;

    constructor(IERC20 asset_, address rewarder_) {
        asset = asset_;
        rewarder = rewarder_;
    }

    function unvested() public view returns (uint256) {
        uint256 elapsed = block.timestamp - lastRewardAt;
        return elapsed >= VESTING ? 0 : lastReward * (VESTING - elapsed) / VESTING;
    }

    function toShares(uint256 assets) public view returns (uint256) {
        return assets * (totalSupply + 1e6) / (pooled - unvested() + 1);
    }

    function toAssets(uint256 shares) public view returns (uint256) {
        return shares * (pooled - unvested() + 1) / (totalSupply + 1e6);
    }

    function addYield(uint256 amount) external {
        require(msg.sender == rewarder && totalSupply > 0 && unvested() == 0, "not allowed");
        asset.safeTransferFrom(msg.sender, address(this), amount);
        pooled += amount;
        lastReward = amount;
        lastRewardAt = block.timestamp;
    }

    function stake(uint256 assets, uint256 minShares) external {
        uint256 shares = toShares(assets);
        require(shares > 0 && shares >= minShares, "slippage");
        asset.safeTransferFrom(msg.sender, address(this), assets);
        pooled += assets;
        _update(address(0), msg.sender, shares);
    }

    function requestExit(uint256 shares) external returns (uint256) {
        uint256 assets = toAssets(shares);
        require(assets > 0, "zero");
        _update(msg.sender, address(0), shares);
        pooled -= assets;
        exits.push(Exit(msg.sender, shares, assets, block.timestamp + COOLDOWN));
        return exits.length - 1;
    }

    function cancelExit(uint256 id) external {
        Exit memory e = exits[id];
        require(e.owner == msg.sender, "not owner");
        delete exits[id];
        _update(address(0), msg.sender, e.shares);
        pooled += e.assets;
    }

    function completeExit(uint256 id) external {
        Exit memory e = exits[id];
        require(e.owner == msg.sender && block.timestamp >= e.readyAt, "not ready");
        delete exits[id];
        asset.safeTransfer(msg.sender, e.assets);
    }
}
