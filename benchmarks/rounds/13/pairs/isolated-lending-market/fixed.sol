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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IAggregatorV3 {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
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

/// @notice One collateral, one loan asset. Both are standard 18-decimal tokens.
contract IsolatedMarket is ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant LLTV = 0.8e18;
    uint256 public constant INCENTIVE = 1.05e18;
    uint256 public constant APR = 0.08e18;
    uint256 private constant VIRTUAL = 1e6;

    IERC20 public immutable asset;
    IERC20 public immutable collateralToken;
    IAggregatorV3 public immutable feed;

    uint256 public supplyAssets;
    uint256 public totalSupplyShares;
    uint256 public borrowAssets;
    uint256 public totalBorrowShares;
    uint256 public lastAccrual;
    mapping(address => uint256) public supplyShares;
    mapping(address => uint256) public borrowShares;
    mapping(address => uint256) public collateral;

    constructor(IERC20 asset_, IERC20 collateral_, IAggregatorV3 feed_) {
        asset = asset_;
        collateralToken = collateral_;
        feed = feed_;
        lastAccrual = block.timestamp;
    }

    function supply(uint256 assets) external nonReentrant {
        _accrue();
        uint256 shares = assets * (totalSupplyShares + VIRTUAL) / (supplyAssets + 1);
        require(shares > 0, "zero shares");
        supplyShares[msg.sender] += shares;
        totalSupplyShares += shares;
        supplyAssets += assets;
        asset.safeTransferFrom(msg.sender, address(this), assets);
    }

    function withdraw(uint256 shares) external nonReentrant {
        _accrue();
        uint256 assets = shares * (supplyAssets + 1) / (totalSupplyShares + VIRTUAL);
        supplyShares[msg.sender] -= shares;
        totalSupplyShares -= shares;
        supplyAssets -= assets;
        require(borrowAssets <= supplyAssets, "illiquid");
        asset.safeTransfer(msg.sender, assets);
    }

    function addCollateral(uint256 amount) external nonReentrant {
        collateral[msg.sender] += amount;
        collateralToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function removeCollateral(uint256 amount) external nonReentrant {
        _accrue();
        collateral[msg.sender] -= amount;
        require(_healthy(msg.sender), "unhealthy");
        collateralToken.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 assets) external nonReentrant {
        _accrue();
        uint256 shares = (assets * (totalBorrowShares + VIRTUAL) + borrowAssets) / (borrowAssets + 1);
        borrowShares[msg.sender] += shares;
        totalBorrowShares += shares;
        borrowAssets += assets;
        require(_healthy(msg.sender), "unhealthy");
        require(borrowAssets <= supplyAssets, "illiquid");
        asset.safeTransfer(msg.sender, assets);
    }

    function repay(uint256 shares) external nonReentrant {
        _accrue();
        asset.safeTransferFrom(msg.sender, address(this), _burnDebt(msg.sender, shares));
    }

    function liquidate(address user, uint256 seized) external nonReentrant {
        _accrue();
        require(!_healthy(user), "healthy");
        uint256 value = (seized * _price() + INCENTIVE - 1) / INCENTIVE;
        uint256 shares = (value * (totalBorrowShares + VIRTUAL) + borrowAssets) / (borrowAssets + 1);
        uint256 repaid = _burnDebt(user, shares);
        collateral[user] -= seized;
        if (collateral[user] == 0) {
            supplyAssets -= _burnDebt(user, borrowShares[user]);
        }
        asset.safeTransferFrom(msg.sender, address(this), repaid);
        collateralToken.safeTransfer(msg.sender, seized);
    }

    function _burnDebt(address user, uint256 shares) internal returns (uint256 assets) {
        assets = _debt(shares);
        if (assets > borrowAssets) assets = borrowAssets;
        borrowShares[user] -= shares;
        totalBorrowShares -= shares;
        borrowAssets -= assets;
    }

    function _debt(uint256 shares) internal view returns (uint256) {
        uint256 total = totalBorrowShares + VIRTUAL;
        return (shares * (borrowAssets + 1) + total - 1) / total;
    }

    function _healthy(address user) internal view returns (bool) {
        if (borrowShares[user] == 0) return true;
        return _debt(borrowShares[user]) <= collateral[user] * _price() / 1e18 * LLTV / 1e18;
    }

    function _accrue() internal {
        uint256 interest = borrowAssets * APR * (block.timestamp - lastAccrual) / (365 days * 1e18);
        borrowAssets += interest;
        supplyAssets += interest;
        lastAccrual = block.timestamp;
    }

    function _price() internal view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer) * 1e18 / 10 ** feed.decimals();
    }
}
