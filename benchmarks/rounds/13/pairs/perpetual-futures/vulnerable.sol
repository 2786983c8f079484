// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IAggregatorV3 {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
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

/// @notice Isolated-margin perpetuals against a house-funded pool. Sizes are USD notionals, 18 decimals.
contract PerpMarket is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Position {
        uint256 size;
        uint256 margin;
        uint256 entry;
        bool isLong;
    }

    uint256 public constant MAX_LEVERAGE = 10;
    uint256 public constant FEE_BPS = 30;
    IERC20 public immutable usd;
    IAggregatorV3 public immutable feed;
    address public immutable house;

    uint256 public pool;
    uint256 public openInterest;
    mapping(address => Position) public positions;
    mapping(address => uint256) public unpaid;
    uint256 public totalUnpaid;

    constructor(IERC20 usd_, IAggregatorV3 feed_) {
        usd = usd_;
        feed = feed_;
        house = msg.sender;
    }

    function fundPool(uint256 amount) external nonReentrant {
        pool += amount;
        usd.safeTransferFrom(msg.sender, address(this), amount);
    }

    function drawPool(uint256 amount) external nonReentrant {
        require(msg.sender == house && openInterest == 0 && amount + totalUnpaid <= pool, "not allowed");
        pool -= amount;
        usd.safeTransfer(house, amount);
    }

    function increase(uint256 size, uint256 margin, bool isLong, uint256 limit) external nonReentrant {
        Position storage p = positions[msg.sender];
        uint256 price = _price();
        require(size >= 10e18, "too small");
        require(isLong ? price <= limit : price >= limit, "slippage");
        if (p.size == 0) {
            p.entry = price;
            p.isLong = isLong;
        } else {
            require(p.isLong == isLong, "wrong side");
            p.entry = (p.size * p.entry + size * price) / (p.size + size);
        }
        uint256 fee = size * FEE_BPS / 10_000;
        p.size += size;
        p.margin += margin;
        pool += fee;
        openInterest += size;
        require(openInterest + totalUnpaid <= pool, "pool capacity");
        require(_equity(p, price) * MAX_LEVERAGE >= p.size, "leverage");
        usd.safeTransferFrom(msg.sender, address(this), margin + fee);
    }

    function close(uint256 limit) external nonReentrant {
        Position storage p = positions[msg.sender];
        require(p.size > 0, "no position");
        uint256 price = _price();
        require(p.isLong ? price >= limit : price <= limit, "slippage");
        _settle(msg.sender, _equity(p, price));
    }

    function liquidate(address trader) external nonReentrant {
        Position storage p = positions[trader];
        require(p.size > 0, "no position");
        uint256 equity = _equity(p, _price());
        require(equity < p.size / 25, "healthy");
        _settle(trader, equity - equity / 10);
        pool -= equity / 10;
        usd.safeTransfer(msg.sender, equity / 10);
    }

    function collect(uint256 amount) external nonReentrant {
        unpaid[msg.sender] -= amount;
        totalUnpaid -= amount;
        pool -= amount;
        usd.safeTransfer(msg.sender, amount);
    }

    function _settle(address trader, uint256 payout) internal {
        Position memory p = positions[trader];
        delete positions[trader];
        openInterest -= p.size;
        pool += p.margin;
        unpaid[trader] += payout;
        totalUnpaid += payout;
    }

    /// @dev Profit is capped at the position's notional.
    function _equity(Position storage p, uint256 price) internal view returns (uint256) {
        uint256 move = price > p.entry ? price - p.entry : p.entry - price;
        uint256 delta = p.size * move / p.entry;
        if (p.isLong == (price > p.entry)) return p.margin + (delta > p.size ? p.size : delta);
        return delta >= p.margin ? 0 : p.margin - delta;
    }

    function _price() internal view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer) * 1e18 / 10 ** feed.decimals();
    }
}
