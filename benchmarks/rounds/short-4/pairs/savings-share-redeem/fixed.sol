// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract SavingsVault {
    uint256 private constant OFFSET = 1e6;
    IERC20 public immutable asset;
    address public immutable distributor;
    uint256 public totalAssets;
    uint256 public totalSupply;
    uint256 public unvested;
    uint256 public vestedAt;
    uint256 public vestingEnd;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    constructor(IERC20 asset_) {
        asset = asset_;
        distributor = msg.sender;
    }

    function addYield(uint256 amount) external {
        require(msg.sender == distributor && totalSupply > 0, "not allowed");
        _vest();
        unvested += amount;
        vestingEnd = block.timestamp + 7 days;
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function approve(address spender, uint256 shares) external returns (bool) {
        allowance[msg.sender][spender] = shares;
        return true;
    }

    function deposit(uint256 assets, address receiver) external returns (uint256 shares) {
        _vest();
        shares = assets * (totalSupply + OFFSET) / (totalAssets + 1);
        require(shares > 0, "zero shares");
        totalAssets += assets;
        totalSupply += shares;
        balanceOf[receiver] += shares;
        require(asset.transferFrom(msg.sender, address(this), assets), "transfer failed");
    }

    function redeem(uint256 shares, address receiver, address owner) external returns (uint256 assets) {
        _vest();
        _authorize(owner, shares);
        assets = shares * (totalAssets + 1) / (totalSupply + OFFSET);
        balanceOf[owner] -= shares;
        totalSupply -= shares;
        totalAssets -= assets;
        require(asset.transfer(receiver, assets), "transfer failed");
    }

    function _authorize(address account, uint256 shares) private {
        if (msg.sender != account) allowance[account][msg.sender] -= shares;
    }

    function _vest() private {
        uint256 amount = unvested;
        if (block.timestamp < vestingEnd) amount = amount * (block.timestamp - vestedAt) / (vestingEnd - vestedAt);
        unvested -= amount;
        totalAssets += amount;
        vestedAt = block.timestamp;
    }
}
