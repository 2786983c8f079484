// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Pair {
    IERC20 public immutable token0;
    IERC20 public immutable token1;
    uint256 public reserve0;
    uint256 public reserve1;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    constructor(IERC20 token0_, IERC20 token1_) {
        require(token0_ != token1_, "tokens");
        token0 = token0_;
        token1 = token1_;
    }

    function addLiquidity(uint256 amount0, uint256 amount1, uint256 minShares) external returns (uint256 shares) {
        require(amount0 > 0 && amount1 > 0, "amounts");
        if (totalSupply == 0) {
            totalSupply = 1000;
            shares = _sqrt(amount0 * amount1) - 1000;
        } else {
            uint256 by0 = amount0 * totalSupply / reserve0;
            uint256 by1 = amount1 * totalSupply / reserve1;
            shares = by0 < by1 ? by0 : by1;
        }
        require(shares > 0 && shares >= minShares, "slippage");
        totalSupply += shares;
        balanceOf[msg.sender] += shares;
        reserve0 += amount0;
        reserve1 += amount1;
        require(token0.transferFrom(msg.sender, address(this), amount0), "transfer");
        require(token1.transferFrom(msg.sender, address(this), amount1), "transfer");
    }

    function removeLiquidity(uint256 shares, uint256 min0, uint256 min1) external {
        uint256 amount0 = shares * reserve0 / totalSupply;
        uint256 amount1 = shares * reserve1 / totalSupply;
        require(amount0 >= min0 && amount1 >= min1, "slippage");
        balanceOf[msg.sender] -= shares;
        totalSupply -= shares;
        reserve0 -= amount0;
        reserve1 -= amount1;
        require(token0.transfer(msg.sender, amount0), "transfer");
        require(token1.transfer(msg.sender, amount1), "transfer");
    }

    function swap(bool zeroForOne, uint256 amountIn, uint256 minOut) external returns (uint256 out) {
        (uint256 rIn, uint256 rOut) = zeroForOne ? (reserve0, reserve1) : (reserve1, reserve0);
        require(rIn > 0, "liquidity");
        out = amountIn * 997 * rOut / (rIn * 1000 + amountIn * 997);
        require(out >= minOut, "slippage");
        (reserve0, reserve1) = zeroForOne ? (rIn + amountIn, rOut - out) : (rOut - out, rIn + amountIn);
        require((zeroForOne ? token0 : token1).transferFrom(msg.sender, address(this), amountIn), "transfer");
        require((zeroForOne ? token1 : token0).transfer(msg.sender, out), "transfer");
    }

    function _sqrt(uint256 y) internal pure returns (uint256 z) {
        z = y;
        for (uint256 x = (y + 1) / 2; x < z; x = (y / x + x) / 2) z = x;
    }
}
