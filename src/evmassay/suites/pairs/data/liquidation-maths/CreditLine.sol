// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";

interface IPriceFeed {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// @title CreditLine
/// @notice An isolated market: one lender's ether, lent against one 18-decimal token.
contract CreditLine is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Position {
        uint256 collateral;
        uint256 debt;
        uint256 accruedAt;
    }

    uint256 public constant LLTV_BPS = 8000;
    uint256 public constant BONUS_BPS = 500;
    uint256 public constant CLOSE_FACTOR_BPS = 5000;
    uint256 public constant APR_BPS = 900;
    uint256 public constant MAX_PRICE_AGE = 2 hours;
    uint256 internal constant BPS = 10_000;
    uint256 internal constant PRICE_UNIT = 1e8;

    address public immutable lender;
    IERC20 public immutable collateralToken;
    IPriceFeed public immutable feed;

    mapping(address => Position) public positions;

    event Liquidation(address indexed borrower, address indexed liquidator, uint256 repaid, uint256 seized);

    constructor(IERC20 collateralToken_, IPriceFeed feed_) {
        lender = msg.sender;
        collateralToken = collateralToken_;
        feed = feed_;
    }

    /* LENDER */

    function supply() external payable {
        require(msg.sender == lender, "not lender");
    }

    function withdraw(uint256 amount) external nonReentrant {
        require(msg.sender == lender, "not lender");
        Address.sendValue(payable(lender), amount);
    }

    /* BORROWERS */

    function addCollateral(uint256 amount) external nonReentrant {
        positions[msg.sender].collateral += amount;
        collateralToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function removeCollateral(uint256 amount) external nonReentrant {
        Position storage p = _accrue(msg.sender);
        p.collateral -= amount;
        require(_isHealthy(p), "insufficient collateral");
        collateralToken.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external nonReentrant {
        Position storage p = _accrue(msg.sender);
        p.debt += amount;
        require(_isHealthy(p), "insufficient collateral");
        Address.sendValue(payable(msg.sender), amount);
    }

    function repay() external payable nonReentrant {
        Position storage p = _accrue(msg.sender);
        uint256 repaid = Math.min(msg.value, p.debt);
        p.debt -= repaid;
        _returnChange(repaid);
    }

    /* LIQUIDATORS */

    /// @notice Repays part of an unhealthy debt for collateral at a discount. Unused ether is returned.
    function liquidate(address borrower, uint256 minSeized) external payable nonReentrant {
        Position storage p = _accrue(borrower);
        require(!_isHealthy(p), "position is healthy");

        uint256 repaid = Math.min(msg.value, Math.ceilDiv(p.debt * CLOSE_FACTOR_BPS, BPS));
        uint256 seized = msg.value * (BPS + BONUS_BPS) * PRICE_UNIT / (price() * BPS);
        seized = Math.min(seized, p.collateral);
        require(seized >= minSeized, "too little seized");

        p.debt -= repaid;
        p.collateral -= seized;
        emit Liquidation(borrower, msg.sender, repaid, seized);
        collateralToken.safeTransfer(msg.sender, seized);
        _returnChange(repaid);
    }

    /* ACCOUNTING */

    /// @return The price of one token in ether, with 8 decimals.
    function price() public view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= MAX_PRICE_AGE, "no price");
        return uint256(answer);
    }

    function _isHealthy(Position storage p) internal view returns (bool) {
        return p.debt == 0 || p.debt * BPS * PRICE_UNIT <= p.collateral * price() * LLTV_BPS;
    }

    function _accrue(address borrower) internal returns (Position storage p) {
        p = positions[borrower];
        p.debt += Math.ceilDiv(p.debt * APR_BPS * (block.timestamp - p.accruedAt), BPS * 365 days);
        p.accruedAt = block.timestamp;
    }

    function _returnChange(uint256 used) internal {
        if (msg.value > used) Address.sendValue(payable(msg.sender), msg.value - used);
    }
}
