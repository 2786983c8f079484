// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IFlashBorrower {
    function onFlashLoan(uint256 amount, uint256 fee, bytes calldata data) external;
}

contract FlashVault {
    using SafeToken for IERC20;

    uint256 public constant FEE_BPS = 5;
    uint256 private constant OFFSET = 1e6;
    IERC20 public immutable asset;
    uint256 public totalShares;
    uint256 public onLoan;
    mapping(address => uint256) public sharesOf;
    mapping(address => uint256) public unlockAt;

    event Deposited(address indexed account, uint256 assets, uint256 shares);
    event Redeemed(address indexed account, uint256 assets, uint256 shares);
    event Loaned(address indexed borrower, uint256 amount, uint256 fee);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 asset_) {
        asset = asset_;
    }

    function totalAssets() public view returns (uint256) {
        return asset.balanceOf(address(this)) + onLoan;
    }

    function previewDeposit(uint256 assets) public view returns (uint256) {
        return assets * (totalShares + OFFSET) / (totalAssets() + 1);
    }

    function previewRedeem(uint256 shares) public view returns (uint256) {
        return shares * (totalAssets() + 1) / (totalShares + OFFSET);
    }

    function deposit(uint256 assets, uint256 minShares) external returns (uint256 shares) {
        shares = previewDeposit(assets);
        require(shares > 0 && shares >= minShares, "slippage");
        asset.pull(msg.sender, assets);
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        unlockAt[msg.sender] = block.timestamp + 1 days;
        emit Deposited(msg.sender, assets, shares);
    }

    function redeem(uint256 shares, uint256 minAssets) external nonReentrant returns (uint256 assets) {
        require(block.timestamp >= unlockAt[msg.sender], "locked");
        assets = previewRedeem(shares);
        require(assets > 0 && assets >= minAssets, "slippage");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        asset.push(msg.sender, assets);
        emit Redeemed(msg.sender, assets, shares);
    }

    function flashLoan(uint256 amount, bytes calldata data) external nonReentrant {
        uint256 balance = asset.balanceOf(address(this));
        require(amount > 0 && amount <= balance, "bad amount");
        uint256 fee = (amount * FEE_BPS + 9_999) / 10_000;
        onLoan = amount;
        asset.push(msg.sender, amount);
        IFlashBorrower(msg.sender).onFlashLoan(amount, fee, data);
        onLoan = 0;
        require(asset.balanceOf(address(this)) >= balance + fee, "not repaid");
        emit Loaned(msg.sender, amount, fee);
    }
}
