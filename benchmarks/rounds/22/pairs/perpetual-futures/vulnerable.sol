// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IPriceFeed {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract PerpDesk {
    struct Position {
        uint256 size;
        uint256 margin;
        uint256 entryPrice;
        uint256 openedAt;
        bool isLong;
    }

    uint256 public constant MAX_LEVERAGE = 10;
    uint256 public constant FEE_BPS = 50;
    uint256 public constant MAINTENANCE_BPS = 300;
    uint256 public constant MAX_TERM = 90 days;

    IERC20 public immutable usd;
    IPriceFeed public immutable feed;
    address public immutable backer;
    uint256 public liquidity;
    uint256 public reserved;
    mapping(address => Position) public positions;
    mapping(address => uint256) public credit;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 usd_, IPriceFeed feed_) {
        usd = usd_;
        feed = feed_;
        backer = msg.sender;
    }

    function addLiquidity(uint256 amount) external nonReentrant {
        require(msg.sender == backer, "backer");
        _pull(usd, msg.sender, amount);
        liquidity += amount;
    }

    function removeLiquidity(uint256 amount) external nonReentrant {
        require(msg.sender == backer && amount <= liquidity - reserved, "unavailable");
        liquidity -= amount;
        _push(usd, msg.sender, amount);
    }

    function increase(bool isLong, uint256 size, uint256 margin, uint256 limit) external nonReentrant {
        uint256 price = _price(feed);
        require(size > 0 && (isLong ? price <= limit : price >= limit), "order");
        Position storage p = positions[msg.sender];
        if (p.size == 0) {
            p.isLong = isLong;
            p.entryPrice = price;
            p.openedAt = block.timestamp;
        }
        require(p.isLong == isLong, "side");
        uint256 fee = (size * FEE_BPS + 9_999) / 10_000;
        p.size += size;
        p.margin += margin;
        require(p.size <= p.margin * MAX_LEVERAGE && p.size <= equity(msg.sender) * MAX_LEVERAGE, "leverage");
        liquidity += fee;
        reserved += size;
        require(reserved <= liquidity, "capacity");
        _pull(usd, msg.sender, margin + fee);
    }

    function close(uint256 minPayout) external nonReentrant {
        require(_settle(msg.sender) >= minPayout, "slippage");
    }

    function liquidate(address trader) external nonReentrant {
        Position storage p = positions[trader];
        bool matured = block.timestamp > p.openedAt + MAX_TERM;
        require(matured || equity(trader) * 10_000 < p.size * MAINTENANCE_BPS, "healthy");
        _settle(trader);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(usd, msg.sender, amount);
    }

    function equity(address trader) public view returns (uint256) {
        Position storage p = positions[trader];
        require(p.size > 0, "position");
        uint256 price = _price(feed);
        uint256 move = price > p.entryPrice ? price - p.entryPrice : p.entryPrice - price;
        uint256 delta = p.size * move / p.entryPrice;
        if ((price > p.entryPrice) == p.isLong) return p.margin + (delta > p.size ? p.size : delta);
        return delta >= p.margin ? 0 : p.margin - delta;
    }

    function _settle(address trader) private returns (uint256 payout) {
        payout = equity(trader);
        liquidity = liquidity + positions[trader].margin - payout;
        reserved -= positions[trader].size;
        delete positions[trader];
        credit[trader] += payout;
    }

    function _price(IPriceFeed source) private view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = source.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "price");
        return uint256(answer) * 1e18 / 10 ** uint256(source.decimals());
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
