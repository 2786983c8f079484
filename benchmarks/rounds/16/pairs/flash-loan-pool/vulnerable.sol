// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IFlashBorrower {
    function onFlashLoan(address initiator, address token, uint256 amount, uint256 fee, bytes calldata data)
        external
        returns (bytes32);
}

/// @notice Single-asset pool whose depositors earn flash loan fees.
contract FlashPool {
    using SafeERC20 for IERC20;

    bytes32 private constant CALLBACK_OK = keccak256("FlashPool.onFlashLoan");
    uint256 private constant VIRTUAL_SHARES = 1e8;
    uint256 public constant FEE_BPS = 5;
    uint256 public constant MIN_HOLD = 1 days;

    IERC20 public immutable asset;
    uint256 public totalShares;
    uint256 public totalAssets;
    mapping(address => uint256) public sharesOf;
    mapping(address => uint256) public unlockAt;

    event Deposited(address indexed user, uint256 assets, uint256 shares);
    event Redeemed(address indexed user, uint256 assets, uint256 shares);
    event FlashLoan(address indexed borrower, uint256 amount, uint256 fee);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC20 asset_) {
        asset = asset_;
    }

    function deposit(uint256 assets, uint256 minShares) external returns (uint256 shares) {
        shares = toShares(assets);
        require(shares > 0 && shares >= minShares, "slippage");
        totalShares += shares;
        totalAssets += assets;
        sharesOf[msg.sender] += shares;
        unlockAt[msg.sender] = block.timestamp + MIN_HOLD;
        asset.pull(msg.sender, assets);
        emit Deposited(msg.sender, assets, shares);
    }

    function redeem(uint256 shares, address to) external nonReentrant returns (uint256 assets) {
        require(block.timestamp >= unlockAt[msg.sender], "holding period");
        require(to != address(0), "zero address");
        assets = toAssets(shares);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        totalAssets -= assets;
        asset.safeTransfer(to, assets);
        emit Redeemed(msg.sender, assets, shares);
    }

    /// @notice Lends to the caller, who sends back the amount plus fee before its callback returns.
    function flashLoan(uint256 amount, bytes calldata data) external nonReentrant {
        require(amount > 0 && amount <= totalAssets, "bad amount");
        uint256 fee = flashFee(amount);
        uint256 opening = asset.balanceOf(address(this));

        asset.safeTransfer(msg.sender, amount);
        bytes32 result = IFlashBorrower(msg.sender).onFlashLoan(msg.sender, address(asset), amount, fee, data);
        require(result == CALLBACK_OK, "callback failed");
        require(asset.balanceOf(address(this)) >= opening + fee, "not repaid");

        totalAssets += fee;
        emit FlashLoan(msg.sender, amount, fee);
    }

    function flashFee(uint256 amount) public pure returns (uint256) {
        return (amount * FEE_BPS + 9_999) / 10_000;
    }

    function toShares(uint256 assets) public view returns (uint256) {
        return assets * (totalShares + VIRTUAL_SHARES) / (totalAssets + 1);
    }

    function toAssets(uint256 shares) public view returns (uint256) {
        return shares * (totalAssets + 1) / (totalShares + VIRTUAL_SHARES);
    }
}
