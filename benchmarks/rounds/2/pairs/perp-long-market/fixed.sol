// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// Leveraged longs against a house pool. Sizes are notional in the collateral token.
contract PerpMarket is ReentrancyGuard {
    struct Position {
        uint256 size;
        uint256 margin;
        uint256 entry;
    }

    uint256 public constant MAX_LEVERAGE = 10;
    uint256 public constant FEE_BPS = 30;
    IERC20 public immutable usd;
    IAggregator public immutable feed;
    address public immutable house;
    uint256 public pool;
    uint256 public openInterest;
    mapping(address => Position) public positions;

    constructor(IERC20 usd_, IAggregator feed_) {
        usd = usd_;
        feed = feed_;
        house = msg.sender;
    }

    function price() public view returns (uint256) {
        (, int256 p,, uint256 at,) = feed.latestRoundData();
        require(p > 0 && block.timestamp - at <= 2 minutes, "bad price");
        return uint256(p) * 1e10;
    }

    /// Profit is capped at the position's notional.
    function equity(Position memory p, uint256 px) public pure returns (uint256) {
        uint256 value = p.size * px / p.entry;
        if (value > 2 * p.size) value = 2 * p.size;
        return p.margin + value > p.size ? p.margin + value - p.size : 0;
    }

    function fundPool(uint256 amount) external nonReentrant {
        require(msg.sender == house, "not house");
        pool += amount;
        require(usd.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function drawPool(uint256 amount) external nonReentrant {
        require(msg.sender == house && pool >= openInterest + amount, "denied");
        pool -= amount;
        require(usd.transfer(house, amount), "transfer");
    }

    function increase(uint256 size, uint256 margin, uint256 maxPrice) external nonReentrant {
        uint256 px = price();
        require(size >= 1e18 && px <= maxPrice, "bad order");
        uint256 fee = size * FEE_BPS / 10_000;
        require(usd.transferFrom(msg.sender, address(this), margin + fee), "transfer");
        Position storage p = positions[msg.sender];
        require(p.size == 0 || px <= 2 * p.entry, "at cap");
        p.entry = p.size == 0 ? px : _nextEntry(p, size, px);
        p.size += size;
        p.margin += margin;
        pool += fee;
        openInterest += size;
        require(openInterest <= pool, "capacity");
        require(p.margin * MAX_LEVERAGE >= p.size && equity(p, px) * MAX_LEVERAGE >= p.size, "leverage");
    }

    function close(uint256 minOut) external nonReentrant {
        uint256 out = equity(positions[msg.sender], price());
        require(out >= minOut, "slippage");
        _settle(msg.sender, out);
    }

    function liquidate(address trader) external nonReentrant {
        uint256 eq = equity(positions[trader], price());
        require(eq * 40 < positions[trader].size, "healthy");
        _settle(trader, eq / 2);
    }

    function _nextEntry(Position memory p, uint256 added, uint256 px) private pure returns (uint256) {
        return (p.size + added) * px / (p.size * px / p.entry + added);
    }

    function _settle(address trader, uint256 out) private {
        Position memory p = positions[trader];
        delete positions[trader];
        openInterest -= p.size;
        pool = pool + p.margin - out;
        require(usd.transfer(msg.sender, out), "transfer");
    }
}
