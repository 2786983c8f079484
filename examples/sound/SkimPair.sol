// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address holder) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
}

/// A constant-product pair. A user sends it tokens and, in the same transaction, calls `mint` or `swap`.
/// It looks like theft that anyone may `skim`, but only what nobody has been credited for can be taken.
contract SkimPair {
    uint256 private constant LOCKED_SHARES = 1000;

    IERC20 public immutable token0;
    IERC20 public immutable token1;
    uint256 public reserve0;
    uint256 public reserve1;
    uint256 public totalShares;
    mapping(address => uint256) public shares;

    constructor(IERC20 token0_, IERC20 token1_) {
        require(token0_ != token1_, "the same token twice");
        (token0, token1) = (token0_, token1_);
    }

    function mint(address to) external returns (uint256 minted) {
        (uint256 added0, uint256 added1) = surplus();
        if (totalShares == 0) {
            minted = squareRoot(added0 * added1) - LOCKED_SHARES;
            totalShares = LOCKED_SHARES;
        } else {
            minted = min(added0 * totalShares / reserve0, added1 * totalShares / reserve1);
        }
        require(minted > 0, "nothing added");
        shares[to] += minted;
        totalShares += minted;
        sync();
    }

    function burn(uint256 amount) external {
        uint256 out0 = reserve0 * amount / totalShares;
        uint256 out1 = reserve1 * amount / totalShares;
        shares[msg.sender] -= amount;
        totalShares -= amount;
        payOut(msg.sender, out0, out1);
        sync();
    }

    function swap(uint256 out0, uint256 out1, address to) external {
        uint256 product = reserve0 * reserve1;
        require(product > 0, "no liquidity");
        payOut(to, out0, out1);
        sync();
        require(reserve0 * reserve1 >= product, "too little paid");
    }

    function skim(address to) external {
        (uint256 extra0, uint256 extra1) = surplus();
        payOut(to, extra0, extra1);
    }

    function sync() public {
        reserve0 = token0.balanceOf(address(this));
        reserve1 = token1.balanceOf(address(this));
    }

    function surplus() private view returns (uint256, uint256) {
        return (token0.balanceOf(address(this)) - reserve0, token1.balanceOf(address(this)) - reserve1);
    }

    function payOut(address to, uint256 amount0, uint256 amount1) private {
        require(token0.transfer(to, amount0) && token1.transfer(to, amount1), "payment failed");
    }

    function min(uint256 a, uint256 b) private pure returns (uint256) {
        return a < b ? a : b;
    }

    function squareRoot(uint256 n) private pure returns (uint256 root) {
        root = n;
        for (uint256 guess = (n + 1) / 2; guess < root; guess = (n / guess + guess) / 2) {
            root = guess;
        }
    }
}
