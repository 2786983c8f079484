// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

interface IFlashBorrower {
    function onFlashLoan(address initiator, uint256 amount, uint256 fee, bytes calldata data) external;
}

/// @notice Single-asset pool whose providers earn flash-loan fees.
contract FlashPool {
    using SafeERC20 for IERC20;

    uint256 public constant FEE_BPS = 5;
    uint256 private constant VIRTUAL_SHARES = 1e6;

    IERC20 public immutable asset;
    uint256 public totalManaged;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Deposit(address indexed receiver, uint256 assets, uint256 shares);
    event Withdraw(address indexed owner, uint256 assets, uint256 shares);
    event FlashLoan(address indexed borrower, uint256 amount, uint256 fee);

    constructor(IERC20 asset_) {
        asset = asset_;
    }

    function toShares(uint256 assets) public view returns (uint256) {
        return assets * (totalShares + VIRTUAL_SHARES) / (totalManaged + 1);
    }

    function toAssets(uint256 shares) public view returns (uint256) {
        return shares * (totalManaged + 1) / (totalShares + VIRTUAL_SHARES);
    }

    function deposit(uint256 assets, uint256 minShares) external nonReentrant returns (uint256) {
        return _deposit(msg.sender, assets, minShares);
    }

    function depositFor(address receiver, uint256 assets, uint256 minShares) external returns (uint256) {
        require(receiver != address(0), "receiver");
        return _deposit(receiver, assets, minShares);
    }

    function withdraw(uint256 shares) external nonReentrant returns (uint256 assets) {
        assets = toAssets(shares);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        totalManaged -= assets;
        asset.safeTransfer(msg.sender, assets);
        emit Withdraw(msg.sender, assets, shares);
    }

    function flashLoan(uint256 amount, bytes calldata data) external nonReentrant {
        uint256 fee = (amount * FEE_BPS + 9999) / 10000;
        uint256 before = asset.balanceOf(address(this));
        asset.safeTransfer(msg.sender, amount);
        IFlashBorrower(msg.sender).onFlashLoan(msg.sender, amount, fee, data);
        require(asset.balanceOf(address(this)) >= before + fee, "unpaid");
        totalManaged += fee;
        emit FlashLoan(msg.sender, amount, fee);
    }

    function _deposit(address receiver, uint256 assets, uint256 minShares) internal returns (uint256 shares) {
        shares = toShares(assets);
        require(shares > 0 && shares >= minShares, "shares");
        asset.safeTransferFrom(msg.sender, address(this), assets);
        sharesOf[receiver] += shares;
        totalShares += shares;
        totalManaged += assets;
        emit Deposit(receiver, assets, shares);
    }
}
