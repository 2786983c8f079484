// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

interface IMarkPrice {
    /// @dev Low-latency mark price with 18 decimals.
    function latest() external view returns (uint256 price, uint256 updatedAt);
}

contract PerpDesk {
    struct Position { uint256 notional; uint256 margin; uint256 entry; }

    IERC20 public immutable usd;
    IMarkPrice public immutable feed;
    address public immutable house;
    uint256 public constant FEE_BPS = 10;
    uint256 public freeLiquidity;
    mapping(address => mapping(bool => Position)) public positions;

    constructor(IERC20 usd_, IMarkPrice feed_) {
        usd = usd_;
        feed = feed_;
        house = msg.sender;
    }

    function fund(uint256 amount) external {
        require(msg.sender == house, "not house");
        usd.safeTransferFrom(msg.sender, address(this), amount);
        freeLiquidity += amount;
    }

    function defund(uint256 amount) external {
        require(msg.sender == house, "not house");
        freeLiquidity -= amount;
        usd.safeTransfer(house, amount);
    }

    /// @notice Profit is capped at the notional, which is reserved while the position is open.
    function increase(bool isLong, uint256 notional, uint256 margin, uint256 limit) external {
        require(notional >= 10e18, "too small");
        uint256 price = _price();
        require(isLong ? price <= limit : price >= limit, "limit");
        Position storage p = positions[msg.sender][isLong];
        uint256 fee = notional * FEE_BPS / 10_000;
        if (p.notional == 0) {
            p.entry = price;
        } else {
            p.entry = (p.notional * p.entry + notional * price) / (p.notional + notional);
        }
        p.notional += notional;
        p.margin += margin;
        require(p.margin * 10 >= p.notional && _equity(p, isLong, price) * 10 >= p.notional, "leverage");
        freeLiquidity = freeLiquidity + fee - notional;
        usd.safeTransferFrom(msg.sender, address(this), margin + fee);
    }

    function close(bool isLong, uint256 minOut) external {
        Position memory p = positions[msg.sender][isLong];
        require(p.notional > 0, "no position");
        uint256 equity = _equity(p, isLong, _price());
        uint256 fee = p.notional * FEE_BPS / 10_000;
        uint256 out = equity > fee ? equity - fee : 0;
        require(out >= minOut, "slippage");
        delete positions[msg.sender][isLong];
        freeLiquidity += p.notional + p.margin - out;
        usd.safeTransfer(msg.sender, out);
    }

    function liquidate(address trader, bool isLong) external {
        Position memory p = positions[trader][isLong];
        require(p.notional > 0, "no position");
        uint256 equity = _equity(p, isLong, _price());
        require(equity * 20 < p.notional, "healthy");
        delete positions[trader][isLong];
        freeLiquidity += p.notional + p.margin - equity;
        usd.safeTransfer(msg.sender, equity / 5);
        usd.safeTransfer(trader, equity - equity / 5);
    }

    function _equity(Position memory p, bool isLong, uint256 price) private pure returns (uint256) {
        uint256 move = price > p.entry ? price - p.entry : p.entry - price;
        uint256 delta = p.notional * move / p.entry;
        if ((price > p.entry) == isLong) return p.margin + (delta > p.notional ? p.notional : delta);
        return delta >= p.margin ? 0 : p.margin - delta;
    }

    function _price() private view returns (uint256) {
        (uint256 price, uint256 updatedAt) = feed.latest();
        require(price > 0 && block.timestamp - updatedAt <= 30, "stale");
        return price;
    }
}
