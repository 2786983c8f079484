// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IMarkOracle {
    /// @return price 18-decimal price. Reverts when stale.
    /// @return publishedAt Time of the observation.
    function markPrice() external view returns (uint256 price, uint256 publishedAt);
}

/// @title Keeper-settled perpetuals against a house pool; sizes are quote notional
contract PerpMarket is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Position {
        uint256 size;
        uint256 margin;
        uint256 entryPrice;
        bool isLong;
    }

    /// @dev A size of zero closes the position.
    struct Order {
        uint256 size;
        uint256 margin;
        uint256 limitPrice;
        uint256 createdAt;
        bool isLong;
    }

    uint256 public constant MAX_LEVERAGE = 10;
    uint256 public constant MAINTENANCE_BPS = 300;
    uint256 public constant FEE_BPS = 10;

    IERC20 public immutable quote;
    IMarkOracle public immutable oracle;
    address public immutable house;
    address public immutable keeper;

    uint256 public pool;
    /// @dev Profit is capped at the position's size, which the pool holds in reserve.
    uint256 public reserved;
    mapping(address => Position) public positions;
    mapping(address => Order) public orders;

    constructor(IERC20 quote_, IMarkOracle oracle_, address keeper_) {
        quote = quote_;
        oracle = oracle_;
        keeper = keeper_;
        house = msg.sender;
    }

    function fund(uint256 amount) external nonReentrant {
        require(msg.sender == house, "not house");
        pool += amount;
        quote.safeTransferFrom(msg.sender, address(this), amount);
    }

    function defund(uint256 amount) external nonReentrant {
        require(msg.sender == house, "not house");
        require(amount <= pool - reserved, "reserved");
        pool -= amount;
        quote.safeTransfer(house, amount);
    }

    function submitOrder(uint256 size, uint256 margin, uint256 limitPrice, bool isLong) external nonReentrant {
        require(orders[msg.sender].createdAt == 0, "order pending");
        require(size > 0 || (margin == 0 && positions[msg.sender].size > 0), "bad close");
        orders[msg.sender] = Order(size, margin, limitPrice, block.timestamp, isLong);
        if (margin > 0) quote.safeTransferFrom(msg.sender, address(this), margin);
    }

    function cancelOrder() external nonReentrant {
        Order memory o = orders[msg.sender];
        require(o.createdAt != 0 && block.timestamp > o.createdAt + 5 minutes, "cannot cancel");
        delete orders[msg.sender];
        if (o.margin > 0) quote.safeTransfer(msg.sender, o.margin);
    }

    function executeOrder(address trader) external nonReentrant {
        require(msg.sender == keeper, "not keeper");
        Order memory o = orders[trader];
        (uint256 price, uint256 publishedAt) = oracle.markPrice();
        require(o.createdAt != 0 && publishedAt > o.createdAt, "not executable");
        delete orders[trader];
        Position storage p = positions[trader];
        bool buying = o.size == 0 ? !p.isLong : o.isLong;
        require(buying ? price <= o.limitPrice : price >= o.limitPrice, "limit price");
        if (o.size == 0) return _close(trader, price);

        require(p.size == 0 || p.isLong == o.isLong, "wrong side");
        uint256 newSize = p.size + o.size;
        if (p.size == 0) {
            p.entryPrice = price;
        } else {
            p.entryPrice = (p.size * p.entryPrice + o.size * price) / newSize;
        }
        uint256 fee = o.size * FEE_BPS / 10_000;
        p.size = newSize;
        p.isLong = o.isLong;
        p.margin = p.margin + o.margin - fee;
        pool += fee;
        reserved += o.size;
        require(reserved <= pool, "open interest cap");
        require(_equity(p, price) * MAX_LEVERAGE >= newSize, "leverage");
    }

    function liquidate(address trader) external nonReentrant {
        (uint256 price,) = oracle.markPrice();
        Position storage p = positions[trader];
        require(_equity(p, price) * 10_000 < p.size * MAINTENANCE_BPS, "healthy");
        pool += p.margin;
        reserved -= p.size;
        delete positions[trader];
    }

    function _close(address trader, uint256 price) private {
        Position storage p = positions[trader];
        require(p.size > 0, "no position");
        uint256 payout = _equity(p, price);
        pool = pool + p.margin - payout;
        reserved -= p.size;
        delete positions[trader];
        if (payout > 0) quote.safeTransfer(trader, payout);
    }

    function _equity(Position storage p, uint256 price) private view returns (uint256) {
        if (p.size == 0) return 0;
        bool up = price > p.entryPrice;
        uint256 delta = p.size * (up ? price - p.entryPrice : p.entryPrice - price) / p.entryPrice;
        if (up == p.isLong) return p.margin + (delta > p.size ? p.size : delta);
        return delta >= p.margin ? 0 : p.margin - delta;
    }
}
