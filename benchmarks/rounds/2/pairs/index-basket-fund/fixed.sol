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

interface IPair {
    function getReserves() external view returns (uint256 assetReserve, uint256 usdReserve);
}

/// Fund holding dollars and one risk asset (both 18 decimals). Entry in dollars, exit in kind.
contract BasketFund is ReentrancyGuard {
    uint256 public constant ENTRY_FEE_BPS = 100;
    uint256 private constant OFFSET = 1e6;
    IERC20 public immutable usd;
    IERC20 public immutable asset;
    IPair public immutable pair;
    IAggregator public immutable feed;
    address public immutable manager;

    uint256 public usdHeld;
    uint256 public assetHeld;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;

    constructor(IERC20 usd_, IERC20 asset_, IPair pair_, IAggregator feed_) {
        usd = usd_;
        asset = asset_;
        pair = pair_;
        feed = feed_;
        manager = msg.sender;
    }

    function marketPrice() public view returns (uint256) {
        (uint256 a, uint256 u) = pair.getReserves();
        return u * 1e18 / a;
    }

    function referencePrice() public view returns (uint256) {
        (, int256 p,, uint256 at,) = feed.latestRoundData();
        require(p > 0 && block.timestamp - at <= 1 hours, "bad price");
        return uint256(p) * 1e10;
    }

    function nav() public view returns (uint256) {
        return usdHeld + assetHeld * referencePrice() / 1e18;
    }

    function enter(uint256 amount, uint256 minShares) external nonReentrant returns (uint256 minted) {
        uint256 net = totalShares == 0 ? amount : amount - amount * ENTRY_FEE_BPS / 10_000;
        minted = net * (totalShares + OFFSET) / (nav() + 1);
        require(minted > 0 && minted >= minShares, "slippage");
        usdHeld += amount;
        totalShares += minted;
        sharesOf[msg.sender] += minted;
        require(usd.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function leave(uint256 burned) external nonReentrant {
        uint256 usdOut = usdHeld * burned / (totalShares + OFFSET);
        uint256 assetOut = assetHeld * burned / (totalShares + OFFSET);
        sharesOf[msg.sender] -= burned;
        totalShares -= burned;
        usdHeld -= usdOut;
        assetHeld -= assetOut;
        require(usd.transfer(msg.sender, usdOut), "transfer");
        require(asset.transfer(msg.sender, assetOut), "transfer");
    }

    function acquire(uint256 amount) external nonReentrant {
        require(msg.sender == manager, "not manager");
        uint256 px = referencePrice();
        require(marketPrice() * 100 >= px * 98, "market diverged");
        uint256 cost = amount * px / 1e18;
        usdHeld -= cost;
        assetHeld += amount;
        require(asset.transferFrom(manager, address(this), amount), "transfer");
        require(usd.transfer(manager, cost), "transfer");
    }
}
