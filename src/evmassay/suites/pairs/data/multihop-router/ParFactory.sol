// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IPoolToken {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface ISwapPayer {
    function swapCallback(uint256 owed, bytes calldata data) external;
}

/// Trades two tokens at par.
contract ParPool {
    address public immutable token0;
    address public immutable token1;

    constructor(address a, address b) {
        (token0, token1) = a < b ? (a, b) : (b, a);
    }

    function swap(address to, bool zeroForOne, uint256 amount, bytes calldata data) external alone returns (uint256 out) {
        out = amount;
        (address sold, address bought) = zeroForOne ? (token0, token1) : (token1, token0);
        uint256 held = IPoolToken(sold).balanceOf(address(this));
        ISwapPayer(msg.sender).swapCallback(amount, data);
        require(IPoolToken(sold).balanceOf(address(this)) >= held + amount, "not paid");
        require(IPoolToken(bought).transfer(to, amount), "not paid");
    }

    uint256 private status = 1;

    modifier alone() {
        require(status == 1, "busy");
        status = 2;
        _;
        status = 1;
    }
}

contract ParFactory {
    mapping(address => mapping(address => address)) private pools;

    function create(address a, address b) external {
        require(a != b && pools[a][b] == address(0), "exists");
        pools[a][b] = pools[b][a] = address(new ParPool(a, b));
    }

    function getPool(address a, address b) external view returns (address) {
        return pools[a][b];
    }
}
