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

interface IIndexPrice {
    /// @notice Current index price with 18 decimals. Reverts when stale.
    function price() external view returns (uint256);
}

contract PerpMarket {
    using SafeERC20 for IERC20;

    struct Position {
        bool isLong;
        uint256 notional;
        uint256 margin;
        uint256 entryPrice;
    }

    uint256 public constant MAX_LEVERAGE = 10;
    uint256 public constant MAINTENANCE_BPS = 500;
    uint256 public constant FEE_BPS = 30;

    IERC20 public immutable usd;
    IIndexPrice public immutable index;
    address public immutable house;
    uint256 public pool;
    uint256 public openInterest;
    mapping(address => Position) public positions;

    event Closed(address indexed trader, uint256 payout);

    constructor(IERC20 usd_, IIndexPrice index_) {
        usd = usd_;
        index = index_;
        house = msg.sender;
    }

    function fundPool(uint256 amount) external {
        require(msg.sender == house, "not house");
        pool += amount;
        usd.safeTransferFrom(msg.sender, address(this), amount);
    }

    function drawPool(uint256 amount) external {
        require(msg.sender == house, "not house");
        pool -= amount;
        require(pool >= openInterest, "reserved");
        usd.safeTransfer(house, amount);
    }

    function increase(bool isLong, uint256 notional, uint256 margin, uint256 limitPrice) external {
        require(notional >= 10e6, "below minimum");
        uint256 price = index.price();
        require(isLong ? price <= limitPrice : price >= limitPrice, "price limit");
        Position storage p = positions[msg.sender];
        uint256 total = p.notional + notional;
        if (p.notional == 0) {
            p.isLong = isLong;
            p.entryPrice = price;
        } else {
            require(p.isLong == isLong, "wrong side");
            p.entryPrice = total * p.entryPrice * price / (p.notional * price + notional * p.entryPrice);
        }
        uint256 fee = notional * FEE_BPS / 10_000;
        p.notional = total;
        p.margin += margin;
        pool += fee;
        openInterest += notional;
        require(openInterest <= pool, "open interest cap");
        require(_equity(p, price) * MAX_LEVERAGE >= total, "leverage");
        usd.safeTransferFrom(msg.sender, address(this), margin + fee);
    }

    function addMargin(uint256 amount) external {
        require(positions[msg.sender].notional > 0, "no position");
        positions[msg.sender].margin += amount;
        usd.safeTransferFrom(msg.sender, address(this), amount);
    }

    function close(uint256 minPayout) external {
        uint256 payout = _close(msg.sender);
        require(payout >= minPayout, "slippage");
        usd.safeTransfer(msg.sender, payout);
    }

    function liquidate(address trader) external {
        uint256 notional = positions[trader].notional;
        uint256 remaining = _close(trader);
        require(remaining * 10_000 < notional * MAINTENANCE_BPS, "healthy");
        if (remaining > 0) usd.safeTransfer(msg.sender, remaining);
    }

    function _close(address trader) internal returns (uint256 payout) {
        Position memory p = positions[trader];
        require(p.notional > 0, "no position");
        payout = _equity(p, index.price());
        delete positions[trader];
        openInterest -= p.notional;
        pool = pool + p.margin - payout;
        emit Closed(trader, payout);
    }

    /// @dev Profit is capped at 100% of notional.
    function _equity(Position memory p, uint256 price) internal pure returns (uint256) {
        bool up = price > p.entryPrice;
        uint256 delta = p.notional * (up ? price - p.entryPrice : p.entryPrice - price) / p.entryPrice;
        if (up == p.isLong) return p.margin + (delta > p.notional ? p.notional : delta);
        return delta >= p.margin ? 0 : p.margin - delta;
    }
}
