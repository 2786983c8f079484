// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// Isolated lending pair at a fixed rate. Both tokens have 18 decimals.
contract LendingPair is ReentrancyGuard {
    uint256 public constant RATE = 3e9;
    uint256 private constant OFFSET = 1e6;
    IERC20 public immutable asset;
    IERC20 public immutable collateralToken;
    IAggregator public immutable feed;

    uint256 public cash;
    uint256 public totalShares;
    uint256 public totalScaled;
    uint256 public index = 1e18;
    uint256 public accruedAt = block.timestamp;
    mapping(address => uint256) public shares;
    mapping(address => uint256) public scaled;
    mapping(address => uint256) public collateral;

    modifier accrues() {
        index += index * RATE * (block.timestamp - accruedAt) / 1e18;
        accruedAt = block.timestamp;
        _;
    }

    constructor(IERC20 asset_, IERC20 collateral_, IAggregator feed_) {
        asset = asset_;
        collateralToken = collateral_;
        feed = feed_;
    }

    function totalAssets() public view returns (uint256) {
        return cash + totalScaled * index / 1e18;
    }

    function debtOf(address user) public view returns (uint256) {
        return (scaled[user] * index + 1e18 - 1) / 1e18;
    }

    function supply(uint256 amount) external nonReentrant returns (uint256 minted) {
        minted = amount * (totalShares + OFFSET) / (totalAssets() + 1);
        require(minted > 0, "zero");
        shares[msg.sender] += minted;
        totalShares += minted;
        _cashIn(amount);
    }

    function redeem(uint256 burned) external nonReentrant accrues {
        uint256 amount = burned * (totalAssets() + 1) / (totalShares + OFFSET);
        shares[msg.sender] -= burned;
        totalShares -= burned;
        _cashOut(amount);
    }

    function addCollateral(uint256 amount) external nonReentrant {
        collateral[msg.sender] += amount;
        require(collateralToken.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function removeCollateral(uint256 amount) external nonReentrant accrues {
        collateral[msg.sender] -= amount;
        require(scaled[msg.sender] == 0 || _within(msg.sender, 70), "ltv");
        require(collateralToken.transfer(msg.sender, amount), "transfer");
    }

    function borrow(uint256 amount) external nonReentrant accrues {
        uint256 units = (amount * 1e18 + index - 1) / index;
        scaled[msg.sender] += units;
        totalScaled += units;
        require(_within(msg.sender, 70), "ltv");
        _cashOut(amount);
    }

    function repay(uint256 units) external nonReentrant accrues {
        _repay(msg.sender, units);
    }

    function liquidate(address user, uint256 units) external nonReentrant accrues {
        require(!_within(user, 80), "healthy");
        uint256 seized = _repay(user, units) * 105e6 / _price();
        if (seized >= collateral[user]) {
            seized = collateral[user];
            totalScaled -= scaled[user];
            scaled[user] = 0;
        }
        collateral[user] -= seized;
        require(collateralToken.transfer(msg.sender, seized), "transfer");
    }

    function _repay(address user, uint256 units) private returns (uint256 amount) {
        amount = (units * index + 1e18 - 1) / 1e18;
        scaled[user] -= units;
        totalScaled -= units;
        _cashIn(amount);
    }

    function _within(address user, uint256 pct) private view returns (bool) {
        return debtOf(user) * 100 <= collateral[user] * _price() * pct / 1e8;
    }

    function _price() private view returns (uint256) {
        (, int256 p,, uint256 at,) = feed.latestRoundData();
        require(p > 0 && block.timestamp - at <= 1 hours, "bad price");
        return uint256(p);
    }

    function _cashIn(uint256 amount) private {
        cash += amount;
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function _cashOut(uint256 amount) private {
        cash -= amount;
        require(asset.transfer(msg.sender, amount), "transfer");
    }
}
