// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract PerformanceFeeVault {
    IERC20 public immutable asset;
    address public immutable manager = msg.sender;
    uint256 public constant FEE_BPS = 2000;
    uint256 public totalShares;
    uint256 public highWaterMark = 1e30;
    mapping(address => uint256) public sharesOf;

    constructor(IERC20 a) { asset = a; }

    function sharePrice() public view returns (uint256) {
        return (asset.balanceOf(address(this)) + 1) * 1e36 / (totalShares + 1e6);
    }

    function crystallize() public {
        uint256 price = sharePrice();
        if (price <= highWaterMark) return;
        uint256 gain = (price - highWaterMark) * totalShares / 1e36;
        uint256 fee = gain * FEE_BPS / 10_000;
        if (fee > 0) require(asset.transfer(manager, fee), "transfer");
        highWaterMark = sharePrice();
    }

    function deposit(uint256 amount, uint256 minShares) external {
        crystallize();
        uint256 shares = amount * (totalShares + 1e6) / (asset.balanceOf(address(this)) + 1);
        require(shares > 0 && shares >= minShares, "shares");
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
        sharesOf[msg.sender] += shares;
        totalShares += shares;
    }

    function redeem(uint256 shares) external {
        crystallize();
        uint256 amount = shares * sharePrice() / 1e36;
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        require(asset.transfer(msg.sender, amount), "transfer");
    }
}
