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
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

interface IAggregator {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// Long-only margin desk backed by the house's pool. Profit is capped at nine times margin.
contract PerpDesk {
    using SafeERC20 for IERC20;

    struct Position {
        uint256 margin;
        uint256 quantity;
        uint256 entry;
    }

    IERC20 public immutable usd; // 18 decimals
    IAggregator public immutable feed;
    address public immutable house;
    uint256 public pool;
    uint256 public reserved;
    mapping(address => Position) public positions;

    constructor(IERC20 usd_, IAggregator feed_) {
        require(feed_.decimals() == 8, "feed decimals");
        usd = usd_;
        feed = feed_;
        house = msg.sender;
    }

    function fundPool(uint256 amount) external {
        require(msg.sender == house, "not house");
        usd.safeTransferFrom(msg.sender, address(this), amount);
        pool += amount;
    }

    function drawPool(uint256 amount) external {
        require(msg.sender == house && amount <= pool - reserved, "not allowed");
        pool -= amount;
        usd.safeTransfer(house, amount);
    }

    function price() public view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer);
    }

    function increase(uint256 margin, uint256 quantity, uint256 maxPrice) external {
        uint256 px = price();
        require(quantity > 0 && px <= maxPrice, "bad order");
        uint256 fee = quantity * px / 1e8 / 100;
        usd.safeTransferFrom(msg.sender, address(this), margin + fee);
        Position storage p = positions[msg.sender];
        if (p.quantity == 0) p.entry = px;
        p.quantity += quantity;
        p.margin += margin;
        pool += fee;
        reserved += margin * 9;
        require(reserved <= pool, "pool exhausted");
        uint256 notional = p.quantity * px / 1e8;
        require(p.margin <= notional && _equity(p, px) * 10 >= notional, "bad leverage");
    }

    function close(uint256 minPrice) external {
        uint256 px = price();
        require(px >= minPrice, "slippage");
        usd.safeTransfer(msg.sender, _settle(msg.sender, px));
    }

    function liquidate(address trader) external {
        uint256 px = price();
        Position storage p = positions[trader];
        require(_equity(p, px) * 40 < p.quantity * px / 1e8 && px < p.entry, "healthy");
        usd.safeTransfer(msg.sender, _settle(trader, px));
    }

    function _settle(address trader, uint256 px) internal returns (uint256 payout) {
        Position storage p = positions[trader];
        payout = _equity(p, px);
        if (payout > p.margin * 10) payout = p.margin * 10;
        reserved -= p.margin * 9;
        pool = pool + p.margin - payout;
        delete positions[trader];
    }

    function _equity(Position storage p, uint256 px) internal view returns (uint256) {
        uint256 assets = p.margin + p.quantity * px / 1e8;
        uint256 cost = (p.quantity * p.entry + 1e8 - 1) / 1e8;
        return assets > cost ? assets - cost : 0;
    }
}
