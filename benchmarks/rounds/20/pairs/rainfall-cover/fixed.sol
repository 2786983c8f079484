// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract RainfallCover {
    IERC20 public immutable asset;
    address public immutable reporter;
    uint256 public immutable fundingEnd;
    uint256 public immutable salesEnd;
    uint256 public immutable seasonEnd;
    uint256 public immutable triggerMm;
    uint256 public constant PREMIUM_BPS = 900;

    uint256 public totalCapital;
    uint256 public totalCover;
    uint256 public totalPremium;
    bool public settled;
    bool public triggered;
    mapping(address => uint256) public capitalOf;
    mapping(address => uint256) public coverOf;

    constructor(IERC20 asset_, address reporter_, uint256 triggerMm_) {
        asset = asset_;
        reporter = reporter_;
        triggerMm = triggerMm_;
        fundingEnd = block.timestamp + 14 days;
        salesEnd = fundingEnd + 14 days;
        seasonEnd = salesEnd + 120 days;
    }

    function underwrite(uint256 amount) external {
        require(block.timestamp < fundingEnd, "funding closed");
        capitalOf[msg.sender] += amount;
        totalCapital += amount;
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function buyCover(uint256 amount) external {
        require(block.timestamp >= fundingEnd && block.timestamp < salesEnd, "not on sale");
        require(coverOf[msg.sender] == 0, "has policy");
        _bind(amount);
    }

    function extendCover(uint256 amount) external {
        require(block.timestamp < salesEnd, "season closed");
        require(coverOf[msg.sender] > 0, "no policy");
        _bind(amount);
    }

    function report(uint256 rainfallMm) external {
        require(msg.sender == reporter, "not reporter");
        require(block.timestamp >= seasonEnd && !settled, "not due");
        settled = true;
        triggered = rainfallMm < triggerMm;
    }

    function claim() external {
        require(triggered, "not triggered");
        uint256 amount = coverOf[msg.sender];
        coverOf[msg.sender] = 0;
        require(asset.transfer(msg.sender, amount), "transfer");
    }

    function redeem() external {
        require(settled, "not settled");
        uint256 pool = totalCapital + totalPremium - (triggered ? totalCover : 0);
        uint256 amount = pool * capitalOf[msg.sender] / totalCapital;
        capitalOf[msg.sender] = 0;
        require(asset.transfer(msg.sender, amount), "transfer");
    }

    function _bind(uint256 amount) private {
        require(amount > 0 && totalCover + amount <= totalCapital, "capacity");
        uint256 premium = (amount * PREMIUM_BPS + 9_999) / 10_000;
        coverOf[msg.sender] += amount;
        totalCover += amount;
        totalPremium += premium;
        require(asset.transferFrom(msg.sender, address(this), premium), "transfer");
    }
}
