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

interface IAggregator {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// @notice One collateral, one loan asset, both with 18 decimals. Interest accrues at a fixed rate.
contract LendingMarket {
    using SafeERC20 for IERC20;

    uint256 public constant LTV = 7000;
    uint256 public constant THRESHOLD = 8000;
    uint256 public constant INCENTIVE = 10500;
    uint256 public constant APR = 500;
    uint256 private constant RAY = 1e27;

    IERC20 public immutable asset;
    IERC20 public immutable collateral;
    IAggregator public immutable feed;

    uint256 public cash;
    uint256 public index = RAY;
    uint256 public lastAccrual = block.timestamp;
    uint256 public totalScaledDebt;
    uint256 public totalShares;
    mapping(address => uint256) public shares;
    mapping(address => uint256) public scaledDebt;
    mapping(address => uint256) public collateralOf;

    constructor(IERC20 asset_, IERC20 collateral_, IAggregator feed_) {
        require(feed_.decimals() == 8, "feed");
        asset = asset_;
        collateral = collateral_;
        feed = feed_;
    }

    modifier accrue() {
        index += index * APR * (block.timestamp - lastAccrual) / (365 days * 10000);
        lastAccrual = block.timestamp;
        _;
    }

    function totalAssets() public view returns (uint256) {
        return cash + totalScaledDebt * index / RAY;
    }

    function debtOf(address user) public view returns (uint256) {
        return (scaledDebt[user] * index + RAY - 1) / RAY;
    }

    function supply(uint256 amount) external accrue {
        uint256 minted = amount * (totalShares + 1e6) / (totalAssets() + 1);
        require(minted > 0, "zero shares");
        shares[msg.sender] += minted;
        totalShares += minted;
        cash += amount;
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function redeem(uint256 burned) external accrue {
        uint256 amount = burned * (totalAssets() + 1) / (totalShares + 1e6);
        shares[msg.sender] -= burned;
        totalShares -= burned;
        cash -= amount;
        asset.safeTransfer(msg.sender, amount);
    }

    function addCollateral(uint256 amount) external {
        collateral.safeTransferFrom(msg.sender, address(this), amount);
        collateralOf[msg.sender] += amount;
    }

    function removeCollateral(uint256 amount) external accrue {
        collateralOf[msg.sender] -= amount;
        require(_within(msg.sender, LTV), "ltv");
        collateral.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external accrue {
        uint256 scaled = (amount * RAY + index - 1) / index;
        scaledDebt[msg.sender] += scaled;
        totalScaledDebt += scaled;
        cash -= amount;
        require(_within(msg.sender, LTV), "ltv");
        asset.safeTransfer(msg.sender, amount);
    }

    function repay(address user, uint256 amount) external accrue returns (uint256) {
        return _repay(user, amount);
    }

    function liquidate(address user, uint256 amount, uint256 minSeized) external accrue {
        require(!_within(user, THRESHOLD), "healthy");
        _repay(user, amount);
        uint256 seized = amount * INCENTIVE * 1e8 / (_price() * 10000);
        if (seized > collateralOf[user]) seized = collateralOf[user];
        require(seized >= minSeized, "slippage");
        collateralOf[user] -= seized;
        if (collateralOf[user] == 0) {
            totalScaledDebt -= scaledDebt[user];
            scaledDebt[user] = 0;
        }
        collateral.safeTransfer(msg.sender, seized);
    }

    function _repay(address user, uint256 amount) internal returns (uint256 paid) {
        uint256 debt = debtOf(user);
        paid = amount < debt ? amount : debt;
        uint256 scaled = paid == debt ? scaledDebt[user] : paid * RAY / index;
        scaledDebt[user] -= scaled;
        totalScaledDebt -= scaled;
        cash += paid;
        asset.safeTransferFrom(msg.sender, address(this), paid);
    }

    function _within(address user, uint256 ratio) internal view returns (bool) {
        uint256 debt = debtOf(user);
        return debt == 0 || debt * 10000 <= collateralOf[user] * _price() / 1e8 * ratio;
    }

    function _price() internal view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "price");
        return uint256(answer);
    }
}
