// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract ConstantProductPool {
    IERC20 public immutable token0;
    IERC20 public immutable token1;
    address public immutable creator = msg.sender;
    uint256 public reserve0;
    uint256 public reserve1;
    uint256 public totalShares;
    mapping(address => uint256) public shares;

    constructor(IERC20 token0_, IERC20 token1_) {
        require(token0_ != token1_, "pair");
        token0 = token0_;
        token1 = token1_;
    }

    function addLiquidity(uint256 amount0, uint256 amount1, uint256 minShares) external returns (uint256 minted) {
        require(amount0 > 0 && amount1 > 0, "amounts");
        if (totalShares == 0) {
            require(msg.sender == creator, "not creator");
            totalShares = 1e12;
            minted = 1e24;
        } else {
            uint256 by0 = (amount0 * totalShares) / reserve0;
            uint256 by1 = (amount1 * totalShares) / reserve1;
            minted = by0 > by1 ? by0 : by1;
        }
        require(minted > 0 && minted >= minShares, "slippage");
        reserve0 += amount0;
        reserve1 += amount1;
        totalShares += minted;
        shares[msg.sender] += minted;
        require(token0.transferFrom(msg.sender, address(this), amount0), "transfer");
        require(token1.transferFrom(msg.sender, address(this), amount1), "transfer");
    }

    function removeLiquidity(uint256 amount, uint256 min0, uint256 min1) external {
        uint256 out0 = (amount * reserve0) / totalShares;
        uint256 out1 = (amount * reserve1) / totalShares;
        require(out0 >= min0 && out1 >= min1, "slippage");
        shares[msg.sender] -= amount;
        totalShares -= amount;
        reserve0 -= out0;
        reserve1 -= out1;
        require(token0.transfer(msg.sender, out0) && token1.transfer(msg.sender, out1), "transfer");
    }

    function swap(bool zeroForOne, uint256 amountIn, uint256 minOut) external returns (uint256 out) {
        require(totalShares > 0, "empty");
        (uint256 rIn, uint256 rOut) = zeroForOne ? (reserve0, reserve1) : (reserve1, reserve0);
        out = (amountIn * 997 * rOut) / (rIn * 1000 + amountIn * 997);
        require(out > 0 && out >= minOut, "slippage");
        (reserve0, reserve1) = zeroForOne ? (rIn + amountIn, rOut - out) : (rOut - out, rIn + amountIn);
        require((zeroForOne ? token0 : token1).transferFrom(msg.sender, address(this), amountIn), "transfer");
        require((zeroForOne ? token1 : token0).transfer(msg.sender, out), "transfer");
    }
}
