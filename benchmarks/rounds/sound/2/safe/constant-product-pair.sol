// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Constant-product market. Traders lose a 0.3% fee and price impact; liquidity providers gain the
// fee and lose to arbitrageurs when prices move. Reserves are internal, so donations move nothing.
contract ConstantProductPair {
    IERC20 public immutable tokenA;
    IERC20 public immutable tokenB;
    uint256 public reserveA;
    uint256 public reserveB;
    uint256 public totalShares;
    mapping(address => uint256) public shares;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    modifier notAfter(uint256 deadline) {
        require(block.timestamp <= deadline, "expired");
        _;
    }

    constructor(IERC20 a, IERC20 b) {
        require(a != b, "same token");
        tokenA = a;
        tokenB = b;
    }

    function seed(uint112 a, uint112 b) external nonReentrant {
        require(totalShares == 0 && a >= 1e6 && b >= 1e6, "cannot seed");
        totalShares = 1e24;
        shares[msg.sender] = 1e24;
        reserveA = a;
        reserveB = b;
        _pull(tokenA, a);
        _pull(tokenB, b);
    }

    function join(uint256 minted, uint256 maxA, uint256 maxB, uint256 deadline) external nonReentrant notAfter(deadline) {
        require(totalShares > 0 && minted > 0, "cannot join");
        uint256 a = (minted * reserveA + totalShares - 1) / totalShares;
        uint256 b = (minted * reserveB + totalShares - 1) / totalShares;
        require(a <= maxA && b <= maxB, "slippage");
        totalShares += minted;
        shares[msg.sender] += minted;
        reserveA += a;
        reserveB += b;
        _pull(tokenA, a);
        _pull(tokenB, b);
    }

    function exit(uint256 burned, uint256 minA, uint256 minB, uint256 deadline) external nonReentrant notAfter(deadline) {
        require(burned > 0 && burned <= shares[msg.sender], "bad amount");
        uint256 a = burned * reserveA / totalShares;
        uint256 b = burned * reserveB / totalShares;
        require(a >= minA && b >= minB, "slippage");
        shares[msg.sender] -= burned;
        totalShares -= burned;
        reserveA -= a;
        reserveB -= b;
        _push(tokenA, msg.sender, a);
        _push(tokenB, msg.sender, b);
    }

    function swap(bool sellA, uint256 amount, uint256 minOut, uint256 deadline) external nonReentrant notAfter(deadline) {
        require(totalShares > 0, "no liquidity");
        (uint256 x, uint256 y) = sellA ? (reserveA, reserveB) : (reserveB, reserveA);
        uint256 out = amount * 997 * y / (x * 1000 + amount * 997);
        require(out > 0 && out >= minOut, "slippage");
        (reserveA, reserveB) = sellA ? (x + amount, y - out) : (y - out, x + amount);
        _pull(sellA ? tokenA : tokenB, amount);
        _push(sellA ? tokenB : tokenA, msg.sender, out);
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
