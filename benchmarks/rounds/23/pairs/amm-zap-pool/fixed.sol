// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

contract PairPool {
    using SafeToken for IERC20;

    IERC20[2] public tokens;
    uint256[2] public reserves;
    uint256 public totalShares;
    address public immutable creator;
    mapping(address => uint256) public sharesOf;

    modifier live(uint256 deadline) {
        require(totalShares > 0, "not seeded");
        require(block.timestamp <= deadline, "expired");
        _;
    }

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 a, IERC20 b) {
        require(a != b, "same token");
        tokens = [a, b];
        creator = msg.sender;
    }

    function seed(uint256 a, uint256 b) external nonReentrant {
        require(msg.sender == creator && totalShares == 0, "not allowed");
        totalShares = _sqrt(a * b);
        require(totalShares > 1e6, "too small");
        sharesOf[msg.sender] = totalShares - 1000;
        _take(0, a);
        _take(1, b);
    }

    function add(uint256 shares, uint256[2] calldata maxIn, uint256 deadline) external nonReentrant live(deadline) {
        for (uint256 i; i < 2; i++) {
            uint256 amount = (reserves[i] * shares + totalShares - 1) / totalShares;
            require(amount <= maxIn[i], "slippage");
            _take(i, amount);
        }
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function addSingle(uint256 side, uint256 amount, uint256 minShares, uint256 deadline)
        external
        nonReentrant
        live(deadline)
    {
        uint256 net = amount * 997 / 1000;
        uint256 growth = _sqrt((reserves[side] + net) * 1e36 / reserves[side]);
        uint256 shares = totalShares * (growth - 1e18) / 1e18;
        require(shares > 0 && shares >= minShares, "slippage");
        _take(side, amount);
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function remove(uint256 shares, uint256[2] calldata minOut, uint256 deadline) external nonReentrant live(deadline) {
        uint256 supply = totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        for (uint256 i; i < 2; i++) {
            _give(i, reserves[i] * shares / supply, minOut[i]);
        }
    }

    function swap(uint256 side, uint256 amount, uint256 minOut, uint256 deadline) external nonReentrant live(deadline) {
        uint256 net = amount * 997 / 1000;
        uint256 out = reserves[1 - side] * net / (reserves[side] + net);
        _take(side, amount);
        _give(1 - side, out, minOut);
    }

    function _take(uint256 side, uint256 amount) private {
        reserves[side] += amount;
        tokens[side].pull(msg.sender, amount);
    }

    function _give(uint256 side, uint256 amount, uint256 minimum) private {
        require(amount >= minimum, "slippage");
        reserves[side] -= amount;
        tokens[side].push(msg.sender, amount);
    }

    function _sqrt(uint256 x) private pure returns (uint256 y) {
        if (x < 4) return x == 0 ? 0 : 1;
        y = x;
        uint256 z = x / 2 + 1;
        while (z < y) {
            y = z;
            z = (x / z + z) / 2;
        }
    }
}
