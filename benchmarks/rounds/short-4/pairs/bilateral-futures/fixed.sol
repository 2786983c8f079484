// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPriceFeed {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract BilateralFutures {
    struct Deal { address long; address short; uint256 notional; uint256 entry; uint256 longMargin; uint256 shortMargin; }

    IERC20 public immutable cash;
    IPriceFeed public immutable feed;
    Deal[] public deals;
    mapping(address => uint256) public credit;

    constructor(IERC20 cash_, IPriceFeed feed_) {
        cash = cash_;
        feed = feed_;
    }

    function openLong(uint256 margin) external returns (uint256) {
        require(margin > 0, "no margin");
        require(cash.transferFrom(msg.sender, address(this), margin), "transfer failed");
        deals.push(Deal(msg.sender, address(0), margin * 2, 0, margin, 0));
        return deals.length - 1;
    }

    function cancel(uint256 id) external {
        Deal storage d = deals[id];
        require(msg.sender == d.long && d.short == address(0), "not allowed");
        credit[msg.sender] += d.longMargin;
        delete deals[id];
    }

    function takeShort(uint256 id) external {
        Deal storage d = deals[id];
        require(d.long != address(0) && d.short == address(0), "unavailable");
        d.short = msg.sender;
        d.shortMargin = d.longMargin;
        d.entry = _price();
        require(cash.transferFrom(msg.sender, address(this), d.shortMargin), "transfer failed");
    }

    function settlePart(uint256 id, uint256 size) external {
        Deal storage d = deals[id];
        require(d.short != address(0) && (msg.sender == d.long || msg.sender == d.short), "not a party");
        require(size > 0 && size <= d.notional, "bad size");
        uint256 price = _price();
        uint256 move = price > d.entry ? price - d.entry : d.entry - price;
        uint256 pnl = size * move / d.entry;
        (uint256 winnerMargin, uint256 loserMargin) =
            price > d.entry ? (d.longMargin, d.shortMargin) : (d.shortMargin, d.longMargin);
        if (pnl > loserMargin) pnl = loserMargin;
        loserMargin -= pnl;
        credit[price > d.entry ? d.long : d.short] += pnl;
        (d.longMargin, d.shortMargin) = price > d.entry ? (winnerMargin, loserMargin) : (loserMargin, winnerMargin);
        d.notional -= size;
        if (d.notional == 0) {
            credit[d.long] += d.longMargin;
            credit[d.short] += d.shortMargin;
            delete deals[id];
        }
    }

    function withdraw(uint256 amount) external {
        credit[msg.sender] -= amount;
        require(cash.transfer(msg.sender, amount), "transfer failed");
    }

    function _price() private view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer);
    }
}
