// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IMarkFeed {
    function latest() external view returns (uint256 price, uint256 updatedAt);
}

contract PerpDesk {
    struct Position { uint256 size; uint256 margin; uint256 entryPrice; }
    struct Request { uint256 size; uint256 margin; uint256 maxPrice; }

    uint256 public constant MAX_LEVERAGE = 10;
    IERC20 public immutable usd;
    IMarkFeed public immutable feed;
    address public immutable house;
    address public immutable keeper;
    uint256 public liquidity;
    uint256 public reserved;
    mapping(address => Position) public positions;
    mapping(address => Request) public requests;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 usd_, IMarkFeed feed_, address keeper_) {
        usd = usd_;
        feed = feed_;
        keeper = keeper_;
        house = msg.sender;
    }

    function fund(uint256 amount) external nonReentrant {
        require(msg.sender == house, "not house");
        liquidity += amount;
        require(usd.transferFrom(house, address(this), amount), "transfer failed");
    }

    function defund(uint256 amount) external nonReentrant {
        require(msg.sender == house && amount + reserved <= liquidity, "not allowed");
        liquidity -= amount;
        require(usd.transfer(house, amount), "transfer failed");
    }

    function requestIncrease(uint256 size, uint256 margin, uint256 maxPrice) external nonReentrant {
        require(requests[msg.sender].size == 0, "pending");
        require(size >= 1e6 && size <= margin * MAX_LEVERAGE, "bad size");
        requests[msg.sender] = Request(size, margin, maxPrice);
        require(usd.transferFrom(msg.sender, address(this), margin), "transfer failed");
    }

    function cancelRequest() external nonReentrant {
        uint256 margin = requests[msg.sender].margin;
        delete requests[msg.sender];
        require(usd.transfer(msg.sender, margin), "transfer failed");
    }

    function executeIncrease(address trader) external nonReentrant {
        require(msg.sender == keeper, "not keeper");
        Request memory r = requests[trader];
        uint256 price = _price();
        require(r.size != 0 && price <= r.maxPrice, "not executable");
        delete requests[trader];
        Position storage p = positions[trader];
        if (p.size == 0) p.entryPrice = price;
        else p.entryPrice = (p.size + r.size) * 1e36 / (p.size * 1e36 / p.entryPrice + r.size * 1e36 / price);
        uint256 fee = r.size * 30 / 10_000;
        p.size += r.size;
        p.margin += r.margin - fee;
        liquidity += fee;
        reserved += r.size;
        require(reserved <= liquidity, "no capacity");
    }

    function close(uint256 minPayout) external nonReentrant {
        uint256 payout = equity(msg.sender);
        require(payout >= minPayout, "slippage");
        _settle(msg.sender, payout);
    }

    function liquidate(address trader) external nonReentrant {
        uint256 payout = equity(trader);
        require(payout < positions[trader].size / 50, "healthy");
        _settle(trader, payout);
    }

    function equity(address trader) public view returns (uint256) {
        Position memory p = positions[trader];
        require(p.size != 0, "no position");
        uint256 value = p.size * _price() / p.entryPrice;
        if (value > 2 * p.size) value = 2 * p.size;
        return value + p.margin > p.size ? value + p.margin - p.size : 0;
    }

    function _settle(address trader, uint256 payout) internal {
        Position memory p = positions[trader];
        delete positions[trader];
        reserved -= p.size;
        liquidity = liquidity + p.margin - payout;
        if (payout != 0) require(usd.transfer(trader, payout), "transfer failed");
    }

    function _price() internal view returns (uint256) {
        (uint256 price, uint256 updatedAt) = feed.latest();
        require(price != 0 && block.timestamp - updatedAt <= 30, "bad price");
        return price;
    }
}
