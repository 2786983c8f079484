// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract DripSavings {
    IERC20 public immutable asset;
    address public immutable treasurer;

    uint256 public totalAssets;
    uint256 public totalShares;
    uint256 public undripped;
    uint256 public lastDrip;
    uint256 public dripEnd;
    mapping(address => uint256) public sharesOf;

    constructor(IERC20 asset_) {
        asset = asset_;
        treasurer = msg.sender;
    }

    function addYield(uint256 amount) external {
        require(msg.sender == treasurer && totalShares > 0, "not allowed");
        drip();
        undripped += amount;
        dripEnd = block.timestamp + 30 days;
        require(asset.transferFrom(msg.sender, address(this), amount), "pull failed");
    }

    function drip() public {
        uint256 amount = block.timestamp >= dripEnd
            ? undripped
            : undripped * (block.timestamp - lastDrip) / (dripEnd - lastDrip);
        undripped -= amount;
        totalAssets += amount;
        lastDrip = block.timestamp;
    }

    function deposit(uint256 amount) external returns (uint256 shares) {
        shares = amount * (totalShares + 1e6) / (totalAssets + 1);
        require(shares > 0, "zero shares");
        sharesOf[msg.sender] += shares;
        totalShares += shares;
        totalAssets += amount;
        require(asset.transferFrom(msg.sender, address(this), amount), "pull failed");
    }

    function redeem(uint256 shares) external returns (uint256 amount) {
        drip();
        amount = shares * (totalAssets + 1) / (totalShares + 1e6);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        totalAssets -= amount;
        require(asset.transfer(msg.sender, amount), "push failed");
    }
}
