// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Savings pool whose sponsor streams yield to savers at a fixed rate.
contract DripSavings {
    IERC20 public immutable asset;
    address public immutable sponsor;
    uint256 public immutable ratePerDay;
    uint256 public budget;
    uint256 public lastDrip;
    uint256 public totalAssets;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;

    constructor(IERC20 asset_, uint256 ratePerDay_) {
        asset = asset_;
        sponsor = msg.sender;
        ratePerDay = ratePerDay_;
    }

    function fund(uint256 amount) external {
        require(msg.sender == sponsor, "not sponsor");
        drip();
        require(asset.transferFrom(msg.sender, address(this), amount), "pull failed");
        budget += amount;
    }

    function drip() public {
        if (totalShares > 0) {
            uint256 amount = ((block.timestamp - lastDrip) * ratePerDay) / 1 days;
            if (amount > budget) amount = budget;
            budget -= amount;
            totalAssets += amount;
        }
        lastDrip = block.timestamp;
    }

    function deposit(uint256 amount) external returns (uint256 shares) {
        require(amount >= 1e18, "below minimum");
        if (totalShares == 0) lastDrip = block.timestamp;
        shares = totalShares == 0 ? amount : (amount * totalShares) / totalAssets;
        require(shares > 0, "zero shares");
        sharesOf[msg.sender] += shares;
        totalShares += shares;
        totalAssets += amount;
        require(asset.transferFrom(msg.sender, address(this), amount), "pull failed");
    }

    function redeem(uint256 shares) external returns (uint256 amount) {
        drip();
        amount = (shares * totalAssets) / totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        totalAssets -= amount;
        require(asset.transfer(msg.sender, amount), "push failed");
    }
}
