// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Gathers the protocol's revenue until the vault pulls it.
contract RevenueCollector {
    IERC20 public immutable asset;
    address public immutable vault;

    constructor(IERC20 asset_) {
        asset = asset_;
        vault = msg.sender;
    }

    function release() external returns (uint256 amount) {
        require(msg.sender == vault, "not vault");
        amount = asset.balanceOf(address(this));
        if (amount > 0) require(asset.transfer(vault, amount), "transfer failed");
    }
}

contract HarvestVault {
    IERC20 public immutable asset;
    RevenueCollector public immutable collector;
    uint256 public managed;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;

    constructor(IERC20 asset_) {
        asset = asset_;
        collector = new RevenueCollector(asset_);
    }

    function harvest() public {
        managed += collector.release();
    }

    function deposit(uint256 assets) external returns (uint256 shares) {
        shares = assets * (totalShares + 1e6) / (managed + 1);
        require(shares > 0, "zero shares");
        require(asset.transferFrom(msg.sender, address(this), assets), "transfer failed");
        managed += assets;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function redeem(uint256 shares) external returns (uint256 assets) {
        harvest();
        assets = shares * (managed + 1) / (totalShares + 1e6);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        managed -= assets;
        require(asset.transfer(msg.sender, assets), "transfer failed");
    }
}
