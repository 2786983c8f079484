// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IMarkOracle {
    function latest() external view returns (uint256 price, uint256 updatedAt);
}

/// @notice Long-only perpetual market backed by house liquidity. Profit is capped at notional cost.
contract PerpMarket {
    struct Position {
        uint256 size;
        uint256 entryPrice;
        uint256 margin;
        uint256 reserved;
        uint256 touchedAt;
    }

    uint256 public constant MAX_LEVERAGE = 10;
    uint256 public constant FEE_BPS = 30;
    IERC20 public immutable usd;
    IMarkOracle public immutable oracle;
    address public immutable house;
    uint256 public freeLiquidity;
    mapping(address => Position) public positions;

    constructor(IERC20 usd_, IMarkOracle oracle_) {
        usd = usd_;
        oracle = oracle_;
        house = msg.sender;
    }

    function fund(uint256 amount) external {
        require(msg.sender == house, "not house");
        require(usd.transferFrom(msg.sender, address(this), amount), "transfer failed");
        freeLiquidity += amount;
    }

    function defund(uint256 amount) external {
        require(msg.sender == house, "not house");
        freeLiquidity -= amount;
        require(usd.transfer(house, amount), "transfer failed");
    }

    function increase(uint256 size, uint256 margin, uint256 maxPrice) external {
        uint256 price = markPrice();
        require(price <= maxPrice, "price moved");
        uint256 notional = size * price / 1e18;
        require(notional >= 1e18, "order too small");
        uint256 fee = notional * FEE_BPS / 10_000;
        require(usd.transferFrom(msg.sender, address(this), margin + fee), "transfer failed");
        Position storage p = positions[msg.sender];
        p.entryPrice = (p.size * p.entryPrice + size * price + p.size + size - 1) / (p.size + size);
        p.size += size;
        p.margin += margin;
        p.reserved += notional;
        p.touchedAt = block.timestamp;
        freeLiquidity = freeLiquidity + fee - notional;
        require(_equity(p, price) * MAX_LEVERAGE >= p.size * price / 1e18, "leverage too high");
    }

    function close(uint256 minPrice) external {
        Position memory p = positions[msg.sender];
        require(p.size > 0 && block.timestamp >= p.touchedAt + 1 hours, "cannot close");
        uint256 price = markPrice();
        require(price >= minPrice, "price moved");
        _settle(msg.sender, p, _equity(p, price));
    }

    function liquidate(address trader) external {
        Position memory p = positions[trader];
        uint256 price = markPrice();
        uint256 equity = _equity(p, price);
        bool matured = p.size > 0 && msg.sender == house && block.timestamp > p.touchedAt + 90 days;
        require(matured || equity * 20 < p.size * p.entryPrice / 1e18, "healthy");
        _settle(trader, p, equity);
    }

    function markPrice() public view returns (uint256) {
        (uint256 price, uint256 updatedAt) = oracle.latest();
        require(price > 0 && block.timestamp - updatedAt <= 60, "bad price");
        return price;
    }

    function _settle(address trader, Position memory p, uint256 payout) private {
        delete positions[trader];
        freeLiquidity += p.margin + p.reserved - payout;
        if (payout > 0) require(usd.transfer(trader, payout), "transfer failed");
    }

    function _equity(Position memory p, uint256 price) private pure returns (uint256) {
        if (price >= p.entryPrice) {
            uint256 gain = p.size * (price - p.entryPrice) / 1e18;
            return p.margin + (gain > p.reserved ? p.reserved : gain);
        }
        uint256 loss = p.size * (p.entryPrice - price) / 1e18;
        return loss >= p.margin ? 0 : p.margin - loss;
    }
}
