// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {ERC20, IERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";

/// @notice A constant-product market between two plain ERC-20 tokens.
contract ProductPool is ERC20, ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant FEE_BPS = 30;
    uint256 public constant SEED_SHARES = 1000;

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public baseReserve;
    uint256 public quoteReserve;

    event Swapped(address indexed trader, bool sellsBase, uint256 amountIn, uint256 amountOut);

    modifier by(uint256 deadline) {
        require(block.timestamp <= deadline, "PP: EXPIRED");
        _;
    }

    constructor(IERC20 base_, IERC20 quote_) ERC20("Product Pool Share", "PPS") {
        require(base_ != quote_, "PP: SAME_TOKEN");
        base = base_;
        quote = quote_;
    }

    /// @notice Takes at most the given amounts, in the pool's proportion.
    function join(uint256 baseIn, uint256 quoteIn, uint256 minShares, uint256 deadline)
        external
        nonReentrant
        by(deadline)
        returns (uint256 shares)
    {
        uint256 supply = totalSupply();
        if (supply == 0) {
            shares = Math.sqrt(baseIn * quoteIn) - SEED_SHARES;
            _mint(address(0xdead), SEED_SHARES);
        } else {
            shares = Math.min(baseIn * supply / baseReserve, quoteIn * supply / quoteReserve);
            baseIn = Math.ceilDiv(shares * baseReserve, supply);
            quoteIn = Math.ceilDiv(shares * quoteReserve, supply);
        }
        require(shares > 0 && shares >= minShares, "PP: FEW_SHARES");
        baseReserve += baseIn;
        quoteReserve += quoteIn;
        _mint(msg.sender, shares);
        base.safeTransferFrom(msg.sender, address(this), baseIn);
        quote.safeTransferFrom(msg.sender, address(this), quoteIn);
    }

    function leave(uint256 shares, uint256 minBase, uint256 minQuote, uint256 deadline)
        external
        nonReentrant
        by(deadline)
    {
        uint256 baseOut = shares * baseReserve / totalSupply();
        uint256 quoteOut = shares * quoteReserve / totalSupply();
        require(baseOut >= minBase && quoteOut >= minQuote, "PP: LOW_OUTPUT");
        _burn(msg.sender, shares);
        baseReserve -= baseOut;
        quoteReserve -= quoteOut;
        base.safeTransfer(msg.sender, baseOut);
        quote.safeTransfer(msg.sender, quoteOut);
    }

    function outputFor(bool sellsBase, uint256 amountIn) public view returns (uint256) {
        (uint256 x, uint256 y) = sellsBase ? (baseReserve, quoteReserve) : (quoteReserve, baseReserve);
        uint256 afterFee = amountIn * (10_000 - FEE_BPS);
        return afterFee * y / (x * 10_000 + afterFee);
    }

    function swap(bool sellsBase, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        by(deadline)
        returns (uint256 amountOut)
    {
        amountOut = outputFor(sellsBase, amountIn);
        require(amountOut > 0 && amountOut >= minOut, "PP: LOW_OUTPUT");
        baseReserve = sellsBase ? baseReserve + amountIn : baseReserve - amountOut;
        quoteReserve = sellsBase ? quoteReserve - amountOut : quoteReserve + amountIn;
        (sellsBase ? base : quote).safeTransferFrom(msg.sender, address(this), amountIn);
        (sellsBase ? quote : base).safeTransfer(msg.sender, amountOut);
        emit Swapped(msg.sender, sellsBase, amountIn, amountOut);
    }

    /// @notice Sends on whatever the pool holds beyond its reserves.
    function skim(address to) external nonReentrant {
        base.safeTransfer(to, base.balanceOf(address(this)) - baseReserve);
        quote.safeTransfer(to, quote.balanceOf(address(this)) - quoteReserve);
    }
}
