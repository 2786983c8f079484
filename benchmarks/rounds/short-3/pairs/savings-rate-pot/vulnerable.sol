// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract SavingsPot {
    IERC20 public immutable asset;
    uint256 public immutable dripPerSecond;
    uint256 public totalShares;
    uint256 public totalAssets;
    uint256 public budget;
    uint256 public lastDrip = block.timestamp;
    mapping(address => uint256) public sharesOf;

    constructor(IERC20 a, uint256 rate) { asset = a; dripPerSecond = rate; }

    function fund(uint256 amount) external {
        drip();
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
        budget += amount;
    }

    function drip() public {
        uint256 amount = totalShares == 0 ? 0 : (block.timestamp - lastDrip) * dripPerSecond;
        if (amount > budget) amount = budget;
        budget -= amount;
        totalAssets += amount;
        lastDrip = block.timestamp;
    }

    function join(uint256 amount, uint256 minShares) external {
        uint256 shares = amount * (totalShares + 1e6) / (totalAssets + 1);
        require(shares > 0 && shares >= minShares, "shares");
        drip();
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
        totalAssets += amount;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function exit(uint256 shares) external {
        drip();
        uint256 amount = shares * (totalAssets + 1) / (totalShares + 1e6);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        totalAssets -= amount;
        require(asset.transfer(msg.sender, amount), "transfer");
    }
}
