// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPriceFeed {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract CollateralCreditLine {
    IERC20 public immutable weth;
    IERC20 public immutable usdc;
    IPriceFeed public immutable feed;
    address public immutable supplier;
    mapping(address => uint256) public collateral;
    mapping(address => uint256) public debt;

    modifier healthy() {
        require(debt[msg.sender] <= (valueOf(collateral[msg.sender]) * 70) / 100, "unhealthy");
        _;
    }

    constructor(IERC20 weth_, IERC20 usdc_, IPriceFeed feed_) {
        require(feed_.decimals() == 8, "feed");
        weth = weth_;
        usdc = usdc_;
        feed = feed_;
        supplier = msg.sender;
    }

    /// Value of an 18-decimal WETH amount in 6-decimal USDC.
    function valueOf(uint256 amount) public view returns (uint256) {
        (, int256 price,, uint256 updatedAt,) = feed.latestRoundData();
        require(price > 0 && block.timestamp - updatedAt <= 1 hours, "price");
        return (amount * uint256(price)) / 1e20;
    }

    function addCollateral(uint256 amount) external {
        require(weth.transferFrom(msg.sender, address(this), amount), "transfer");
        collateral[msg.sender] += amount;
    }

    function removeCollateral(uint256 amount) external healthy {
        collateral[msg.sender] -= amount;
        require(weth.transfer(msg.sender, amount), "transfer");
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= (valueOf(collateral[msg.sender]) * 70) / 100, "unhealthy");
        require(usdc.transfer(msg.sender, amount), "transfer");
    }

    function repay(uint256 amount) external {
        debt[msg.sender] -= amount;
        require(usdc.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function liquidate(address account, uint256 amount) external {
        uint256 value = valueOf(collateral[account]);
        require(debt[account] > (value * 80) / 100, "healthy");
        uint256 seized = (amount * 105 * 1e18) / (valueOf(1e18) * 100);
        debt[account] -= amount;
        collateral[account] -= seized;
        require(usdc.transferFrom(msg.sender, address(this), amount), "transfer");
        require(weth.transfer(msg.sender, seized), "transfer");
    }

    function recall(uint256 amount) external {
        require(msg.sender == supplier, "not supplier");
        require(usdc.transfer(supplier, amount), "transfer");
    }
}
