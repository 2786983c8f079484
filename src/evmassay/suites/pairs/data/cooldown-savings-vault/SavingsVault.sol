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

/// @notice Savings vault with linearly vesting yield and a cooldown on exits.
contract SavingsVault {
    using SafeERC20 for IERC20;

    struct Exit {
        address owner;
        uint64 unlockAt;
        uint256 assets;
    }

    uint256 public constant COOLDOWN = 7 days;
    uint256 public constant VESTING = 8 hours;
    uint256 private constant OFFSET = 1e6;

    IERC20 public immutable asset;
    address public immutable rewarder;

    uint256 public totalShares;
    uint256 public totalExiting;
    uint256 public vestingAmount;
    uint256 public vestingEnd;
    mapping(address => uint256) public sharesOf;
    Exit[] public exits;

    constructor(IERC20 asset_) {
        asset = asset_;
        rewarder = msg.sender;
    }

    function unvested() public view returns (uint256) {
        if (block.timestamp >= vestingEnd) return 0;
        return vestingAmount * (vestingEnd - block.timestamp) / VESTING;
    }

    function totalAssets() public view returns (uint256) {
        return asset.balanceOf(address(this)) - unvested();
    }

    function addYield(uint256 amount) external {
        require(msg.sender == rewarder, "rewarder");
        asset.safeTransferFrom(msg.sender, address(this), amount);
        vestingAmount = unvested() + amount;
        vestingEnd = block.timestamp + VESTING;
    }

    function deposit(uint256 assets, uint256 minShares) external returns (uint256 shares) {
        shares = assets * (totalShares + OFFSET) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "shares");
        asset.safeTransferFrom(msg.sender, address(this), assets);
        sharesOf[msg.sender] += shares;
        totalShares += shares;
    }

    function requestExit(uint256 shares) external returns (uint256 id) {
        uint256 assets = shares * (totalAssets() + 1) / (totalShares + OFFSET);
        require(assets > 0, "assets");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        totalExiting += assets;
        id = exits.length;
        exits.push(Exit(msg.sender, uint64(block.timestamp + COOLDOWN), assets));
    }

    function completeExit(uint256 id, address receiver) external {
        Exit memory e = exits[id];
        require(e.owner == msg.sender, "owner");
        require(block.timestamp >= e.unlockAt, "cooldown");
        delete exits[id];
        totalExiting -= e.assets;
        asset.safeTransfer(receiver, e.assets);
    }
}
