// SPDX-License-Identifier: MIT
// Two-token constant-product market with internally tracked reserves.
// Traders pay 0.3% and price impact; arbitrageurs gain from liquidity providers when prices move.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract ConstantProductPair {
    IERC20 public immutable a;
    IERC20 public immutable b;
    uint256 public reserveA;
    uint256 public reserveB;
    uint256 public supply;
    mapping(address => uint256) public shares;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    modifier by(uint256 deadline) {
        require(block.timestamp <= deadline, "expired");
        _;
    }

    constructor(IERC20 x, IERC20 y) {
        require(address(x) != address(y), "same token");
        a = x; b = y;
    }

    function seed(uint256 x, uint256 y) external lock {
        require(supply == 0 && x >= 1e6 && y >= 1e6, "cannot seed");
        supply = 1e18; shares[msg.sender] = 1e18;
        reserveA = x; reserveB = y;
        _pull(a, x);
        _pull(b, y);
    }

    function add(uint256 n, uint256 maxA, uint256 maxB, uint256 deadline) external lock by(deadline) {
        require(supply > 0 && n > 0, "cannot add");
        uint256 x = (n * reserveA + supply - 1) / supply;
        uint256 y = (n * reserveB + supply - 1) / supply;
        require(x <= maxA && y <= maxB, "slippage");
        supply += n; shares[msg.sender] += n;
        reserveA += x; reserveB += y;
        _pull(a, x);
        _pull(b, y);
    }

    function remove(uint256 n, uint256 minA, uint256 minB, uint256 deadline) external lock by(deadline) {
        uint256 x = n * reserveA / supply;
        uint256 y = n * reserveB / supply;
        require(x >= minA && y >= minB, "slippage");
        shares[msg.sender] -= n; supply -= n;
        reserveA -= x; reserveB -= y;
        _push(a, msg.sender, x);
        _push(b, msg.sender, y);
    }

    function swap(bool sellA, uint256 amount, uint256 minOut, uint256 deadline) external lock by(deadline) {
        require(supply > 0, "empty pool");
        (uint256 rIn, uint256 rOut) = sellA ? (reserveA, reserveB) : (reserveB, reserveA);
        uint256 out = amount * 997 * rOut / (rIn * 1000 + amount * 997);
        require(out > 0 && out >= minOut, "slippage");
        (reserveA, reserveB) = sellA ? (rIn + amount, rOut - out) : (rOut - out, rIn + amount);
        _pull(sellA ? a : b, amount);
        _push(sellA ? b : a, msg.sender, out);
    }

    // Only plain, non-rebasing tokens are supported; short deliveries are rejected.
    function _pull(IERC20 t, uint256 amount) private {
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "short delivery");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
