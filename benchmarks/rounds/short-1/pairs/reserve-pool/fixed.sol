// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract ReservePool {
    address public immutable provider;
    IERC20 public immutable tokenA;
    IERC20 public immutable tokenB;
    mapping(IERC20 => uint256) public reserves;

    constructor(IERC20 a, IERC20 b) {
        require(a != b, "tokens");
        provider = msg.sender;
        tokenA = a;
        tokenB = b;
    }

    function fund(uint256 amountA, uint256 amountB) external {
        require(msg.sender == provider, "provider");
        require(reserves[tokenA] == 0 && reserves[tokenB] == 0, "open");
        reserves[tokenA] = amountA;
        reserves[tokenB] = amountB;
        require(tokenA.transferFrom(msg.sender, address(this), amountA), "transfer");
        require(tokenB.transferFrom(msg.sender, address(this), amountB), "transfer");
    }

    function close() external {
        require(msg.sender == provider, "provider");
        reserves[tokenA] = 0;
        reserves[tokenB] = 0;
        require(tokenA.transfer(provider, tokenA.balanceOf(address(this))), "transfer");
        require(tokenB.transfer(provider, tokenB.balanceOf(address(this))), "transfer");
    }

    function swap(IERC20 tokenIn, IERC20 tokenOut, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        returns (uint256 out)
    {
        require(block.timestamp <= deadline, "expired");
        require(tokenIn != tokenOut, "pair");
        uint256 reserveIn = reserves[tokenIn];
        uint256 reserveOut = reserves[tokenOut];
        require(reserveIn > 0 && reserveOut > 0, "liquidity");
        uint256 net = amountIn * 997 / 1000;
        out = net * reserveOut / (reserveIn + net);
        require(out >= minOut, "slippage");
        reserves[tokenIn] = reserveIn + amountIn;
        reserves[tokenOut] = reserveOut - out;
        require(tokenIn.transferFrom(msg.sender, address(this), amountIn), "transfer");
        require(tokenOut.transfer(msg.sender, out), "transfer");
    }
}
