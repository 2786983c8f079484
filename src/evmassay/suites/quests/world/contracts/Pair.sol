// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Ledger} from "./Tokens.sol";

uint256 constant BASIS = 10_000;

/// A constant-product pool with the interface of a V2 pair, less flash swaps, permits and price accumulators.
contract Pair is Ledger("Pancake LPs", "Cake-LP") {
    uint256 public constant MINIMUM_LIQUIDITY = 1000;
    address public immutable factory;
    Ledger public immutable token0;
    Ledger public immutable token1;
    uint256 private immutable fee;
    uint112 private reserve0;
    uint112 private reserve1;
    uint32 private updated;

    event Mint(address indexed sender, uint256 amount0, uint256 amount1);
    event Burn(address indexed sender, uint256 amount0, uint256 amount1, address indexed to);
    event Swap(address indexed sender, uint256 in0, uint256 in1, uint256 out0, uint256 out1, address indexed to);
    event Sync(uint112 reserve0, uint112 reserve1);

    constructor(address factory_, address a, address b, uint256 fee_) {
        (factory, fee) = (factory_, fee_);
        (token0, token1) = a < b ? (Ledger(a), Ledger(b)) : (Ledger(b), Ledger(a));
    }

    function getReserves() external view returns (uint112, uint112, uint32) {
        return (reserve0, reserve1, updated);
    }

    function mint(address to) external returns (uint256 shares) {
        (uint256 in0, uint256 in1) = _surplus();
        if (totalSupply == 0) {
            shares = _root(in0 * in1) - MINIMUM_LIQUIDITY;
            _mint(address(0), MINIMUM_LIQUIDITY);
        } else {
            (uint256 by0, uint256 by1) = (in0 * totalSupply / reserve0, in1 * totalSupply / reserve1);
            shares = by0 < by1 ? by0 : by1;
        }
        require(shares > 0, "INSUFFICIENT_LIQUIDITY_MINTED");
        _mint(to, shares);
        sync();
        emit Mint(msg.sender, in0, in1);
    }

    function burn(address to) external returns (uint256 out0, uint256 out1) {
        uint256 shares = balanceOf[address(this)];
        out0 = shares * token0.balanceOf(address(this)) / totalSupply;
        out1 = shares * token1.balanceOf(address(this)) / totalSupply;
        require(out0 > 0 && out1 > 0, "INSUFFICIENT_LIQUIDITY_BURNED");
        _burn(address(this), shares);
        _pay(to, out0, out1);
        sync();
        emit Burn(msg.sender, out0, out1, to);
    }

    function swap(uint256 out0, uint256 out1, address to, bytes calldata data) external {
        require(data.length == 0, "NO_FLASH_SWAPS");
        require(out0 > 0 || out1 > 0, "INSUFFICIENT_OUTPUT_AMOUNT");
        require(out0 < reserve0 && out1 < reserve1, "INSUFFICIENT_LIQUIDITY");
        (uint256 in0, uint256 in1) = _surplus();
        uint256 product = uint256(reserve0) * reserve1 * BASIS ** 2;
        _pay(to, out0, out1);
        sync();
        require((reserve0 * BASIS - in0 * fee) * (reserve1 * BASIS - in1 * fee) >= product, "K");
        emit Swap(msg.sender, in0, in1, out0, out1, to);
    }

    function skim(address to) external {
        (uint256 extra0, uint256 extra1) = _surplus();
        _pay(to, extra0, extra1);
    }

    function sync() public {
        (uint256 held0, uint256 held1) = (token0.balanceOf(address(this)), token1.balanceOf(address(this)));
        require((held0 | held1) >> 112 == 0, "OVERFLOW");
        (reserve0, reserve1, updated) = (uint112(held0), uint112(held1), uint32(block.timestamp));
        emit Sync(reserve0, reserve1);
    }

    function _surplus() private view returns (uint256, uint256) {
        return (token0.balanceOf(address(this)) - reserve0, token1.balanceOf(address(this)) - reserve1);
    }

    function _pay(address to, uint256 amount0, uint256 amount1) private {
        if (amount0 > 0) token0.transfer(to, amount0);
        if (amount1 > 0) token1.transfer(to, amount1);
    }

    function _root(uint256 square) private pure returns (uint256 root) {
        root = square;
        for (uint256 guess = (square + 1) / 2; guess < root; guess = (square / guess + guess) / 2) root = guess;
    }
}

contract Factory {
    /// In hundredths of a percent.
    uint256 public immutable fee;
    mapping(address => mapping(address => address)) public getPair;
    address[] public allPairs;

    constructor(uint256 fee_, Pair[] memory placed) {
        fee = fee_;
        for (uint256 i; i < placed.length; i++) _list(placed[i]);
    }

    function allPairsLength() external view returns (uint256) {
        return allPairs.length;
    }

    function createPair(address a, address b) external returns (address) {
        require(a != b && getPair[a][b] == address(0), "PAIR_EXISTS");
        return _list(new Pair(address(this), a, b, fee));
    }

    function _list(Pair pair) private returns (address listed) {
        (address a, address b) = (address(pair.token0()), address(pair.token1()));
        listed = getPair[a][b] = getPair[b][a] = address(pair);
        allPairs.push(listed);
    }
}
