// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
}

contract InterestMarket {
    uint256 private constant OFFSET = 1e9;
    uint256 public constant RATE = 3e9;
    IERC20 public immutable asset;
    address public immutable borrower;
    uint256 public totalShares;
    uint256 public debt;
    uint256 public accruedAt;
    mapping(address => uint256) public sharesOf;

    constructor(IERC20 asset_, address borrower_) {
        require(asset_.decimals() == 18, "asset");
        asset = asset_;
        borrower = borrower_;
    }

    function totalAssets() public view returns (uint256) {
        return asset.balanceOf(address(this)) + debt;
    }

    function accrue() public {
        debt += debt * RATE * (block.timestamp - accruedAt) / 1e18;
        accruedAt = block.timestamp;
    }

    function supply(uint256 assets, uint256 minShares) external returns (uint256 shares) {
        accrue();
        shares = assets * (totalShares + OFFSET) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "shares");
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        require(asset.transferFrom(msg.sender, address(this), assets), "transfer");
    }

    function redeem(uint256 shares) external returns (uint256 assets) {
        accrue();
        assets = shares * (totalAssets() + 1) / (totalShares + OFFSET);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        require(asset.transfer(msg.sender, assets), "transfer");
    }

    function borrow(uint256 amount) external {
        require(msg.sender == borrower, "borrower");
        accrue();
        require(debt + amount <= totalAssets() * 80 / 100, "utilization");
        debt += amount;
        require(asset.transfer(borrower, amount), "transfer");
    }

    function repay(uint256 amount) external {
        accrue();
        if (amount > debt) amount = debt;
        debt -= amount;
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
    }
}
