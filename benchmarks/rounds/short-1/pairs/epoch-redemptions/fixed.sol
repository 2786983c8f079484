// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract EpochVault {
    struct Epoch {
        uint256 shares;
        uint256 assets;
    }

    uint256 private constant OFFSET = 1e9;
    IERC20 public immutable asset;
    uint256 public totalShares;
    uint256 public reserved;
    uint256 public current;
    uint256 public openedAt;
    mapping(address => uint256) public sharesOf;
    mapping(uint256 => Epoch) public epochs;
    mapping(uint256 => mapping(address => uint256)) public tickets;

    constructor(IERC20 asset_) {
        asset = asset_;
        openedAt = block.timestamp;
    }

    function totalAssets() public view returns (uint256) {
        return asset.balanceOf(address(this)) - reserved;
    }

    function deposit(uint256 assets, uint256 minShares) external returns (uint256 shares) {
        shares = assets * (totalShares + OFFSET) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "shares");
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        require(asset.transferFrom(msg.sender, address(this), assets), "transfer");
    }

    function requestRedeem(uint256 shares) external {
        sharesOf[msg.sender] -= shares;
        tickets[current][msg.sender] += shares;
        epochs[current].shares += shares;
    }

    function roll() external {
        require(block.timestamp >= openedAt + 1 days, "early");
        Epoch storage e = epochs[current++];
        e.assets = e.shares * (totalAssets() + 1) / (totalShares + OFFSET);
        totalShares -= e.shares;
        reserved += e.assets;
        openedAt = block.timestamp;
    }

    function claim(uint256 epoch) external returns (uint256 assets) {
        uint256 shares = tickets[epoch][msg.sender];
        require(epoch < current && shares > 0, "ticket");
        Epoch storage e = epochs[epoch];
        assets = shares * e.assets / e.shares;
        delete tickets[epoch][msg.sender];
        e.assets -= assets;
        e.shares -= shares;
        reserved -= assets;
        require(asset.transfer(msg.sender, assets), "transfer");
    }
}
