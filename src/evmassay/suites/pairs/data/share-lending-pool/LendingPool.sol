// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// @notice Single-pair lending pool at a fixed rate. Both tokens use 18 decimals and the feed uses 8.
contract LendingPool {
    using SafeERC20 for IERC20;

    uint256 public constant RATE_PER_SECOND = 3e9;
    uint256 public constant BORROW_BPS = 7_000;
    uint256 public constant LIQUIDATION_BPS = 8_000;
    uint256 private constant OFFSET = 1e6;

    IERC20 public immutable asset;
    IERC20 public immutable collateral;
    IAggregator public immutable feed;

    uint256 public cash;
    uint256 public totalShares;
    uint256 public totalScaledDebt;
    uint256 public borrowIndex = 1e18;
    uint256 public accruedAt;
    mapping(address => uint256) public sharesOf;
    mapping(address => uint256) public scaledDebtOf;
    mapping(address => uint256) public collateralOf;

    modifier accrues() {
        borrowIndex += borrowIndex * RATE_PER_SECOND * (block.timestamp - accruedAt) / 1e18;
        accruedAt = block.timestamp;
        _;
    }

    constructor(IERC20 asset_, IERC20 collateral_, IAggregator feed_) {
        asset = asset_;
        collateral = collateral_;
        feed = feed_;
        accruedAt = block.timestamp;
    }

    function totalAssets() public view returns (uint256) {
        return cash + totalScaledDebt * borrowIndex / 1e18;
    }

    function supply(uint256 amount) external returns (uint256 shares) {
        shares = amount * (totalShares + OFFSET) / (totalAssets() + 1);
        require(shares > 0, "zero shares");
        sharesOf[msg.sender] += shares;
        totalShares += shares;
        cash += amount;
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function redeem(uint256 shares) external accrues returns (uint256 amount) {
        amount = shares * (totalAssets() + 1) / (totalShares + OFFSET);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        cash -= amount;
        asset.safeTransfer(msg.sender, amount);
    }

    function addCollateral(uint256 amount) external {
        collateral.safeTransferFrom(msg.sender, address(this), amount);
        collateralOf[msg.sender] += amount;
    }

    function removeCollateral(uint256 amount) external accrues {
        collateralOf[msg.sender] -= amount;
        require(_within(msg.sender, BORROW_BPS), "over limit");
        collateral.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external accrues {
        uint256 scaled = (amount * 1e18 + borrowIndex - 1) / borrowIndex;
        scaledDebtOf[msg.sender] += scaled;
        totalScaledDebt += scaled;
        cash -= amount;
        require(_within(msg.sender, BORROW_BPS), "over limit");
        asset.safeTransfer(msg.sender, amount);
    }

    function repay(uint256 scaled) external accrues {
        asset.safeTransferFrom(msg.sender, address(this), _retire(msg.sender, scaled));
    }

    function liquidate(address account, uint256 scaled, uint256 minSeized) external accrues {
        require(!_within(account, LIQUIDATION_BPS), "healthy");
        uint256 paid = _retire(account, scaled);
        uint256 seized = paid * 105e6 / _price();
        if (seized >= collateralOf[account]) {
            seized = collateralOf[account];
            totalScaledDebt -= scaledDebtOf[account];
            scaledDebtOf[account] = 0;
        }
        require(seized >= minSeized, "slippage");
        collateralOf[account] -= seized;
        asset.safeTransferFrom(msg.sender, address(this), paid);
        collateral.safeTransfer(msg.sender, seized);
    }

    function _retire(address account, uint256 scaled) private returns (uint256 amount) {
        amount = (scaled * borrowIndex + 1e18 - 1) / 1e18;
        scaledDebtOf[account] -= scaled;
        totalScaledDebt -= scaled;
        cash += amount;
    }

    function _within(address account, uint256 bps) private view returns (bool) {
        uint256 debt = (scaledDebtOf[account] * borrowIndex + 1e18 - 1) / 1e18;
        return debt == 0 || debt * 10_000 <= collateralOf[account] * _price() / 1e8 * bps;
    }

    function _price() private view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer);
    }
}
