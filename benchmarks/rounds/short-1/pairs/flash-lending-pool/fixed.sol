// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IBorrower {
    function onLoan(uint256 amount, uint256 fee, bytes calldata data) external;
}

contract FlashPool {
    uint256 private constant OFFSET = 1e9;
    IERC20 public immutable asset;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;
    bool private entered;

    modifier lock() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 asset_) {
        asset = asset_;
    }

    function deposit(uint256 assets, uint256 minShares) external lock returns (uint256 shares) {
        shares = assets * (totalShares + OFFSET) / (asset.balanceOf(address(this)) + 1);
        require(shares > 0 && shares >= minShares, "shares");
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        require(asset.transferFrom(msg.sender, address(this), assets), "transfer");
    }

    function redeem(uint256 shares) external lock returns (uint256 assets) {
        assets = shares * (asset.balanceOf(address(this)) + 1) / (totalShares + OFFSET);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        require(asset.transfer(msg.sender, assets), "transfer");
    }

    function flashLoan(uint256 amount, bytes calldata data) external lock {
        uint256 opening = asset.balanceOf(address(this));
        uint256 fee = (amount * 5 + 9999) / 10000;
        require(asset.transfer(msg.sender, amount), "transfer");
        IBorrower(msg.sender).onLoan(amount, fee, data);
        require(asset.balanceOf(address(this)) >= opening + fee, "repayment");
    }
}
