// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// A fund whose redemptions are requested first and fulfilled by a keeper.
contract AsyncFund {
    IERC20 public immutable asset;
    address public immutable keeper;
    uint256 public totalShares;
    uint256 public reserved;
    mapping(address => uint256) public sharesOf;
    mapping(address => uint256) public pendingShares;
    mapping(address => uint256) public claimable;
    mapping(address => mapping(address => bool)) public isOperator;

    constructor(IERC20 asset_, address keeper_) {
        asset = asset_;
        keeper = keeper_;
    }

    function totalAssets() public view returns (uint256) {
        return asset.balanceOf(address(this)) - reserved;
    }

    function setOperator(address operator, bool approved) external {
        isOperator[msg.sender][operator] = approved;
    }

    function deposit(uint256 assets) external returns (uint256 shares) {
        shares = assets * (totalShares + 1e6) / (totalAssets() + 1);
        require(shares > 0, "zero shares");
        require(asset.transferFrom(msg.sender, address(this), assets), "transfer failed");
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function requestRedeem(uint256 shares, address controller, address owner) external {
        require(_actsFor(controller), "not authorised");
        sharesOf[owner] -= shares;
        pendingShares[controller] += shares;
    }

    function fulfil(address controller) external {
        require(msg.sender == keeper, "not keeper");
        uint256 shares = pendingShares[controller];
        uint256 assets = shares * (totalAssets() + 1) / (totalShares + 1e6);
        pendingShares[controller] = 0;
        totalShares -= shares;
        reserved += assets;
        claimable[controller] += assets;
    }

    function claim(address controller, address receiver) external {
        require(_actsFor(controller), "not authorised");
        uint256 assets = claimable[controller];
        claimable[controller] = 0;
        reserved -= assets;
        require(asset.transfer(receiver, assets), "transfer failed");
    }

    function _actsFor(address account) private view returns (bool) {
        return msg.sender == account || isOperator[account][msg.sender];
    }
}
