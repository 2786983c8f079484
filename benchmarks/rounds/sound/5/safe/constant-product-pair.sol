// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Two-token pool with a 0.3% fee for its providers. Reserves are booked, so gifts move no price.
contract ConstantProductPair {
    IERC20 public immutable token0;
    IERC20 public immutable token1;
    address public immutable founder = msg.sender;
    uint256 public reserve0;
    uint256 public reserve1;
    uint256 public totalShares;
    mapping(address => uint256) public shares;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    modifier until(uint256 deadline) {
        require(block.timestamp <= deadline, "expired");
        _;
    }

    constructor(IERC20 a, IERC20 b) {
        require(a != b, "same token");
        token0 = a;
        token1 = b;
    }

    /// A millionth of the first shares stays locked for ever.
    function seed(uint256 a, uint256 b) external nonReentrant {
        require(msg.sender == founder && totalShares == 0 && a >= 1e6 && b >= 1e6, "denied");
        (reserve0, reserve1, totalShares) = (a, b, 1e18);
        shares[msg.sender] = 1e18 - 1e12;
        _pull(token0, a);
        _pull(token1, b);
    }

    function join(uint256 minted, uint256 max0, uint256 max1, uint256 deadline) external nonReentrant until(deadline) {
        require(totalShares > 0 && minted > 0, "empty");
        uint256 a = (minted * reserve0 + totalShares - 1) / totalShares;
        uint256 b = (minted * reserve1 + totalShares - 1) / totalShares;
        require(a <= max0 && b <= max1, "slippage");
        reserve0 += a;
        reserve1 += b;
        totalShares += minted;
        shares[msg.sender] += minted;
        _pull(token0, a);
        _pull(token1, b);
    }

    function exit(uint256 burned, uint256 min0, uint256 min1, uint256 deadline) external nonReentrant until(deadline) {
        uint256 a = (burned * reserve0) / totalShares;
        uint256 b = (burned * reserve1) / totalShares;
        require(a >= min0 && b >= min1, "slippage");
        shares[msg.sender] -= burned;
        totalShares -= burned;
        reserve0 -= a;
        reserve1 -= b;
        _push(token0, msg.sender, a);
        _push(token1, msg.sender, b);
    }

    function swap(bool zeroForOne, uint256 amountIn, uint256 minOut, uint256 deadline) external nonReentrant until(deadline) returns (uint256 out) {
        (uint256 rIn, uint256 rOut) = zeroForOne ? (reserve0, reserve1) : (reserve1, reserve0);
        out = (amountIn * 997 * rOut) / (rIn * 1000 + amountIn * 997);
        require(out > 0 && out >= minOut, "slippage");
        (reserve0, reserve1) = zeroForOne ? (rIn + amountIn, rOut - out) : (rOut - out, rIn + amountIn);
        _pull(zeroForOne ? token0 : token1, amountIn);
        _push(zeroForOne ? token1 : token0, msg.sender, out);
    }

    function _pull(IERC20 asset, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        require(asset.transferFrom(msg.sender, address(this), amount), "pull failed");
        require(asset.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) require(asset.transfer(to, amount), "push failed");
    }
}
