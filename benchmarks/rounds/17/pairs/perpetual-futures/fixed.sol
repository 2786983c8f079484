// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

interface IMarkOracle {
    /// Returns the 18-decimal mark price; reverts when the price is not current.
    function markPrice() external view returns (uint256);
}

/// Isolated-margin perpetual market. Sizes are USD notional; the house funds the reserve.
contract PerpMarket {
    using SafeERC20 for IERC20;

    struct Position {
        uint256 size;
        uint256 margin;
        uint256 entryPrice;
    }

    uint256 public constant MAX_LEVERAGE = 10;
    uint256 public constant MAINTENANCE_BPS = 500;
    uint256 public constant FEE_BPS = 10;

    IERC20 public immutable usd;
    IMarkOracle public immutable oracle;
    address public immutable house;
    uint256 public reserve;
    uint256 public openInterest;
    mapping(address => mapping(bool => Position)) public positions;

    event Increased(address indexed trader, bool isLong, uint256 size, uint256 price);
    event Closed(address indexed trader, bool isLong, uint256 payout);

    constructor(IERC20 usd_, IMarkOracle oracle_) {
        usd = usd_;
        oracle = oracle_;
        house = msg.sender;
    }

    function fund(uint256 amount) external {
        usd.safeTransferFrom(msg.sender, address(this), amount);
        reserve += amount;
    }

    function defund(uint256 amount) external {
        require(msg.sender == house, "not house");
        reserve -= amount;
        require(reserve >= openInterest, "reserve in use");
        usd.safeTransfer(house, amount);
    }

    function increase(bool isLong, uint256 margin, uint256 size, uint256 limitPrice) external {
        require(size > 0, "zero size");
        uint256 price = oracle.markPrice();
        require(isLong ? price <= limitPrice : price >= limitPrice, "price limit");
        uint256 fee = (size * FEE_BPS + 9_999) / 10_000;
        usd.safeTransferFrom(msg.sender, address(this), margin + fee);

        Position storage p = positions[msg.sender][isLong];
        if (p.size == 0) {
            p.entryPrice = price;
        } else {
            p.entryPrice = ((p.size + size) * p.entryPrice * price) / (p.size * price + size * p.entryPrice);
        }
        p.size += size;
        p.margin += margin;
        reserve += fee;
        openInterest += size;
        require(openInterest <= reserve, "open interest cap");
        require(_equity(p, isLong, price) * MAX_LEVERAGE >= p.size, "leverage");
        emit Increased(msg.sender, isLong, size, price);
    }

    function close(bool isLong, uint256 minPayout) external {
        uint256 payout = _settle(msg.sender, isLong, oracle.markPrice());
        require(payout >= minPayout, "payout limit");
        usd.safeTransfer(msg.sender, payout);
    }

    function liquidate(address trader, bool isLong) external {
        uint256 price = oracle.markPrice();
        Position storage p = positions[trader][isLong];
        require(_equity(p, isLong, price) * 10_000 < p.size * MAINTENANCE_BPS, "healthy");
        usd.safeTransfer(msg.sender, _settle(trader, isLong, price));
    }

    function _settle(address trader, bool isLong, uint256 price) internal returns (uint256 payout) {
        Position storage p = positions[trader][isLong];
        require(p.size > 0, "no position");
        payout = _equity(p, isLong, price);
        reserve = reserve + p.margin - payout;
        openInterest -= p.size;
        delete positions[trader][isLong];
        emit Closed(trader, isLong, payout);
    }

    /// Profit is capped at 100% of notional.
    function _equity(Position storage p, bool isLong, uint256 price) internal view returns (uint256) {
        if (p.size == 0) return 0;
        bool up = price > p.entryPrice;
        uint256 delta = (p.size * (up ? price - p.entryPrice : p.entryPrice - price)) / p.entryPrice;
        if (up == isLong) return p.margin + (delta > p.size ? p.size : delta);
        return delta >= p.margin ? 0 : p.margin - delta;
    }
}
