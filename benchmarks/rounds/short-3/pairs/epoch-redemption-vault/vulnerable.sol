// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract EpochRedemptionVault {
    struct Epoch { uint256 shares; uint256 assets; }
    IERC20 public immutable asset;
    uint256 public totalShares;
    uint256 public reserved;
    uint256 public current;
    uint256 public openedAt = block.timestamp;
    mapping(address => uint256) public sharesOf;
    mapping(uint256 => Epoch) public epochs;
    mapping(uint256 => mapping(address => uint256)) public requested;

    constructor(IERC20 a) { asset = a; }

    function totalAssets() public view returns (uint256) {
        return asset.balanceOf(address(this));
    }

    function deposit(uint256 amount, uint256 minShares) external {
        uint256 shares = amount * (totalShares + 1e6) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "shares");
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function requestRedeem(uint256 shares) external {
        sharesOf[msg.sender] -= shares;
        requested[current][msg.sender] += shares;
        epochs[current].shares += shares;
    }

    function closeEpoch() external {
        require(block.timestamp >= openedAt + 1 days, "early");
        Epoch storage e = epochs[current++];
        e.assets = e.shares * (totalAssets() + 1) / (totalShares + 1e6);
        totalShares -= e.shares;
        reserved += e.assets;
        openedAt = block.timestamp;
    }

    function claim(uint256 id) external {
        uint256 shares = requested[id][msg.sender];
        require(id < current && shares > 0, "nothing");
        delete requested[id][msg.sender];
        Epoch storage e = epochs[id];
        uint256 amount = shares * e.assets / e.shares;
        e.shares -= shares;
        e.assets -= amount;
        reserved -= amount;
        require(asset.transfer(msg.sender, amount), "transfer");
    }
}
