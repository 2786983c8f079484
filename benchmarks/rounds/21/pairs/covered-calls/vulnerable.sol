// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract CallClearing {
    struct Series {
        uint128 written;
        uint64 expiry;
        uint256 strike;
        uint256 exercised;
        uint256 proceeds;
    }

    IERC20 public immutable underlying;
    IERC20 public immutable quote;
    Series[] public series;
    mapping(uint256 => mapping(address => uint256)) public longs;
    mapping(uint256 => mapping(address => uint128)) public shorts;

    event Written(uint256 indexed id, address indexed writer, uint256 amount);
    event Exercised(uint256 indexed id, address indexed holder, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 underlying_, IERC20 quote_) {
        require(underlying_ != quote_, "same token");
        underlying = underlying_;
        quote = quote_;
    }

    function openSeries(uint256 strike, uint64 expiry) external returns (uint256) {
        require(strike != 0 && strike < 1e30, "bad strike");
        require(expiry > block.timestamp && expiry <= block.timestamp + 365 days, "bad expiry");
        series.push(Series(0, expiry, strike, 0, 0));
        return series.length - 1;
    }

    function write(uint256 id, uint256 amount) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp + 1 days < s.expiry, "writing closed");
        require(amount != 0, "bad amount");
        uint128 size = uint128(amount);
        s.written += size;
        shorts[id][msg.sender] += size;
        longs[id][msg.sender] += amount;
        require(underlying.transferFrom(msg.sender, address(this), size), "transfer failed");
        emit Written(id, msg.sender, amount);
    }

    function transferLong(uint256 id, address to, uint256 amount) external nonReentrant {
        require(to != address(0), "zero address");
        longs[id][msg.sender] -= amount;
        longs[id][to] += amount;
    }

    function exercise(uint256 id, uint256 amount) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp + 1 days >= s.expiry && block.timestamp < s.expiry, "outside window");
        uint256 cost = (amount * s.strike + 1e18 - 1) / 1e18;
        longs[id][msg.sender] -= amount;
        s.exercised += amount;
        s.proceeds += cost;
        require(quote.transferFrom(msg.sender, address(this), cost), "transfer failed");
        require(underlying.transfer(msg.sender, amount), "transfer failed");
        emit Exercised(id, msg.sender, amount);
    }

    function settle(uint256 id) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp >= s.expiry, "not expired");
        uint256 size = shorts[id][msg.sender];
        require(size != 0, "no position");
        shorts[id][msg.sender] = 0;
        uint256 underlyingOut = (s.written - s.exercised) * size / s.written;
        uint256 quoteOut = s.proceeds * size / s.written;
        if (underlyingOut != 0) require(underlying.transfer(msg.sender, underlyingOut), "transfer failed");
        if (quoteOut != 0) require(quote.transfer(msg.sender, quoteOut), "transfer failed");
    }
}
