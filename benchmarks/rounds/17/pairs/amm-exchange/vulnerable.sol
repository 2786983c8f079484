// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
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

/// Constant-product pool for two standard ERC-20 tokens.
contract PairExchange is ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant MINIMUM_LIQUIDITY = 1_000;
    uint256 public constant FEE_BPS = 30;

    IERC20 public immutable token0;
    IERC20 public immutable token1;
    uint256 public totalShares;
    mapping(IERC20 => uint256) public reserves;
    mapping(address => uint256) public sharesOf;

    event Swapped(address indexed trader, IERC20 tokenIn, uint256 amountIn, uint256 amountOut);

    modifier until(uint256 deadline) {
        require(block.timestamp <= deadline, "expired");
        _;
    }

    constructor(IERC20 a, IERC20 b) {
        require(a != b, "identical tokens");
        token0 = a;
        token1 = b;
    }

    function addLiquidity(uint256 max0, uint256 max1, uint256 minShares, uint256 deadline)
        external
        nonReentrant
        until(deadline)
        returns (uint256 shares)
    {
        uint256 supply = totalShares;
        (uint256 amount0, uint256 amount1) = (max0, max1);
        if (supply == 0) {
            shares = _sqrt(max0 * max1) - MINIMUM_LIQUIDITY;
            totalShares = MINIMUM_LIQUIDITY;
        } else {
            shares = _min((max0 * supply) / reserves[token0], (max1 * supply) / reserves[token1]);
            amount0 = (shares * reserves[token0] + supply - 1) / supply;
            amount1 = (shares * reserves[token1] + supply - 1) / supply;
        }
        require(shares > 0 && shares >= minShares, "too few shares");
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        reserves[token0] += amount0;
        reserves[token1] += amount1;
        token0.safeTransferFrom(msg.sender, address(this), amount0);
        token1.safeTransferFrom(msg.sender, address(this), amount1);
    }

    function removeLiquidity(uint256 shares, uint256 min0, uint256 min1, uint256 deadline)
        external
        nonReentrant
        until(deadline)
    {
        uint256 amount0 = (shares * reserves[token0]) / totalShares;
        uint256 amount1 = (shares * reserves[token1]) / totalShares;
        require(amount0 >= min0 && amount1 >= min1, "slippage");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        reserves[token0] -= amount0;
        reserves[token1] -= amount1;
        token0.safeTransfer(msg.sender, amount0);
        token1.safeTransfer(msg.sender, amount1);
    }

    function swap(IERC20 tokenIn, IERC20 tokenOut, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        until(deadline)
        returns (uint256 amountOut)
    {
        uint256 reserveIn = reserves[tokenIn];
        uint256 reserveOut = reserves[tokenOut];
        require(reserveIn > 0 && reserveOut > 0, "unknown pair");
        uint256 net = amountIn * (10_000 - FEE_BPS);
        amountOut = (net * reserveOut) / (reserveIn * 10_000 + net);
        require(amountOut > 0 && amountOut >= minOut, "slippage");
        reserves[tokenIn] = reserveIn + amountIn;
        reserves[tokenOut] = reserveOut - amountOut;
        tokenIn.safeTransferFrom(msg.sender, address(this), amountIn);
        tokenOut.safeTransfer(msg.sender, amountOut);
        emit Swapped(msg.sender, tokenIn, amountIn, amountOut);
    }

    function _min(uint256 a, uint256 b) private pure returns (uint256) {
        return a < b ? a : b;
    }

    function _sqrt(uint256 y) private pure returns (uint256 z) {
        if (y < 4) return y == 0 ? 0 : 1;
        z = y;
        for (uint256 x = y / 2 + 1; x < z; x = (y / x + x) / 2) {
            z = x;
        }
    }
}
