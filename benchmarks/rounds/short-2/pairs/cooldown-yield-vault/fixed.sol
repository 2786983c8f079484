// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract CooldownYieldVault {
    struct Exit {
        uint256 assets;
        uint256 readyAt;
    }

    uint256 private constant OFFSET = 1e6;
    IERC20 public immutable asset;
    address public immutable harvester;
    uint256 public managedAssets;
    uint256 public totalShares;
    uint256 public streaming;
    uint256 public streamEnd;
    mapping(address => uint256) public shares;
    mapping(address => Exit) public exits;

    constructor(IERC20 asset_) {
        asset = asset_;
        harvester = msg.sender;
    }

    function totalAssets() public view returns (uint256) {
        if (block.timestamp >= streamEnd) return managedAssets;
        return managedAssets - (streaming * (streamEnd - block.timestamp)) / 7 days;
    }

    function addYield(uint256 amount) external {
        require(msg.sender == harvester && block.timestamp >= streamEnd, "not allowed");
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
        managedAssets += amount;
        streaming = amount;
        streamEnd = block.timestamp + 7 days;
    }

    function deposit(uint256 amount) external returns (uint256 minted) {
        minted = (amount * (totalShares + OFFSET)) / (totalAssets() + 1);
        require(minted > 0, "amount");
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
        managedAssets += amount;
        totalShares += minted;
        shares[msg.sender] += minted;
    }

    function requestExit(uint256 amount) external {
        uint256 assets = (amount * (totalAssets() + 1)) / (totalShares + OFFSET);
        shares[msg.sender] -= amount;
        totalShares -= amount;
        managedAssets -= assets;
        exits[msg.sender].assets += assets;
        exits[msg.sender].readyAt = block.timestamp + 2 days;
    }

    function collect() external {
        Exit memory e = exits[msg.sender];
        require(block.timestamp >= e.readyAt, "cooling down");
        delete exits[msg.sender];
        require(asset.transfer(msg.sender, e.assets), "transfer");
    }
}
