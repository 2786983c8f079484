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
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// Savings vault; yield arrives as plain transfers of the asset.
contract CooldownVault is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Cooldown {
        uint256 assets;
        uint256 endsAt;
    }

    uint256 public constant COOLDOWN = 7 days;
    uint256 private constant VIRTUAL_SHARES = 1e6;
    IERC20 public immutable asset;

    uint256 public totalSupply;
    uint256 public totalCooling;
    mapping(address => uint256) public balanceOf;
    mapping(address => Cooldown) public cooldowns;

    event Deposit(address indexed receiver, uint256 assets, uint256 shares);
    event CooldownStarted(address indexed owner, uint256 assets, uint256 shares);

    constructor(IERC20 asset_) {
        asset = asset_;
    }

    function totalAssets() public view returns (uint256) {
        return asset.balanceOf(address(this));
    }

    function convertToShares(uint256 assets) public view returns (uint256) {
        return assets * (totalSupply + VIRTUAL_SHARES) / (totalAssets() + 1);
    }

    function convertToAssets(uint256 shares) public view returns (uint256) {
        return shares * (totalAssets() + 1) / (totalSupply + VIRTUAL_SHARES);
    }

    function deposit(uint256 assets, address receiver, uint256 minShares) external nonReentrant returns (uint256 shares) {
        shares = convertToShares(assets);
        require(shares > 0 && shares >= minShares, "too few shares");
        asset.safeTransferFrom(msg.sender, address(this), assets);
        totalSupply += shares;
        balanceOf[receiver] += shares;
        emit Deposit(receiver, assets, shares);
    }

    function startCooldown(uint256 shares) external nonReentrant returns (uint256 assets) {
        assets = convertToAssets(shares);
        balanceOf[msg.sender] -= shares;
        totalSupply -= shares;
        totalCooling += assets;
        Cooldown storage c = cooldowns[msg.sender];
        c.assets += assets;
        c.endsAt = block.timestamp + COOLDOWN;
        emit CooldownStarted(msg.sender, assets, shares);
    }

    function withdraw(address receiver) external nonReentrant {
        Cooldown memory c = cooldowns[msg.sender];
        require(c.assets > 0 && block.timestamp >= c.endsAt, "not ready");
        delete cooldowns[msg.sender];
        totalCooling -= c.assets;
        asset.safeTransfer(receiver, c.assets);
    }
}
