// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {StandInToken} from "./StandInToken.sol";

/// In place of an outside ERC-4626 vault. A share is always worth one unit: gifts don't move its price.
contract StandInVault is StandInToken {
    StandInToken public immutable asset;

    event Deposit(address indexed sender, address indexed owner, uint256 assets, uint256 shares);
    event Withdraw(
        address indexed sender, address indexed receiver, address indexed owner, uint256 assets, uint256 shares
    );

    constructor(StandInToken asset_) {
        asset = asset_;
    }

    function mint(address, uint256) external pure override {
        revert("only deposits mint");
    }

    function deposit(uint256 assets, address receiver) public returns (uint256) {
        require(asset.transferFrom(msg.sender, address(this), assets), "not paid");
        issue(receiver, assets);
        emit Deposit(msg.sender, receiver, assets, assets);
        return assets;
    }

    function mint(uint256 shares, address receiver) external returns (uint256) {
        return deposit(shares, receiver);
    }

    function redeem(uint256 shares, address receiver, address owner) public returns (uint256) {
        if (msg.sender != owner) spend(owner, shares);
        retire(owner, shares);
        require(asset.transfer(receiver, shares), "not paid");
        emit Withdraw(msg.sender, receiver, owner, shares, shares);
        return shares;
    }

    function withdraw(uint256 assets, address receiver, address owner) external returns (uint256) {
        return redeem(assets, receiver, owner);
    }

    function totalAssets() external view returns (uint256) {
        return totalSupply;
    }

    function convertToShares(uint256 assets) external pure returns (uint256) {
        return assets;
    }

    function convertToAssets(uint256 shares) external pure returns (uint256) {
        return shares;
    }

    function previewDeposit(uint256 assets) external pure returns (uint256) {
        return assets;
    }

    function previewMint(uint256 shares) external pure returns (uint256) {
        return shares;
    }

    function previewWithdraw(uint256 assets) external pure returns (uint256) {
        return assets;
    }

    function previewRedeem(uint256 shares) external pure returns (uint256) {
        return shares;
    }

    function maxDeposit(address) external pure returns (uint256) {
        return type(uint256).max;
    }

    function maxMint(address) external pure returns (uint256) {
        return type(uint256).max;
    }

    function maxWithdraw(address owner) external view returns (uint256) {
        return balanceOf[owner];
    }

    function maxRedeem(address owner) external view returns (uint256) {
        return balanceOf[owner];
    }
}
