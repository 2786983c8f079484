// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract ExitFeeVault {
    uint256 public constant FEE_BPS = 300;
    uint256 private constant OFFSET = 1e9;
    IERC20 public immutable asset;
    address public immutable treasury;
    uint256 public totalShares;
    uint256 public treasuryBalance;
    mapping(address => uint256) public sharesOf;

    constructor(IERC20 asset_, address treasury_) {
        asset = asset_;
        treasury = treasury_;
    }

    function totalAssets() public view returns (uint256) {
        return asset.balanceOf(address(this));
    }

    function deposit(uint256 assets, uint256 minShares) external returns (uint256 shares) {
        shares = assets * (totalShares + OFFSET) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "shares");
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        require(asset.transferFrom(msg.sender, address(this), assets), "transfer");
    }

    function redeem(uint256 shares) external returns (uint256 net) {
        uint256 gross = shares * (totalAssets() + 1) / (totalShares + OFFSET);
        uint256 fee = (gross * FEE_BPS + 9999) / 10000;
        net = gross - fee;
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        treasuryBalance += fee;
        require(asset.transfer(msg.sender, net), "transfer");
    }

    function collect() external {
        uint256 amount = treasuryBalance;
        treasuryBalance = 0;
        require(asset.transfer(treasury, amount), "transfer");
    }
}
