// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @notice Physically settled American covered calls.
contract CallWriter {
    struct Series {
        address writer;
        uint256 strike;
        uint256 premium;
        uint256 expiry;
        uint256 written;
        uint256 sold;
        uint256 exercised;
        bool reclaimed;
    }

    IERC20 public immutable underlying;
    IERC20 public immutable quote;
    Series[] public series;
    mapping(uint256 => mapping(address => uint256)) public optionsOf;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 underlying_, IERC20 quote_) {
        underlying = underlying_;
        quote = quote_;
    }

    function write(uint256 amount, uint256 strike, uint256 premium, uint256 expiry)
        external nonReentrant returns (uint256 id)
    {
        require(amount > 0 && strike > 0, "bad terms");
        require(expiry >= block.timestamp + 1 hours && expiry <= block.timestamp + 365 days, "bad expiry");
        require(underlying.transferFrom(msg.sender, address(this), amount), "transfer failed");
        id = series.length;
        series.push(Series(msg.sender, strike, premium, expiry, amount, 0, 0, false));
    }

    function buy(uint256 id, uint256 amount, uint256 maxCost) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp < s.expiry, "expired");
        require(s.sold + amount <= s.written, "sold out");
        uint256 cost = _mulUp(amount, s.premium);
        require(cost <= maxCost, "too expensive");
        s.sold += amount;
        optionsOf[id][msg.sender] += amount;
        require(quote.transferFrom(msg.sender, s.writer, cost), "transfer failed");
    }

    function transferOptions(uint256 id, address to, uint256 amount) external {
        require(to != address(0), "zero recipient");
        optionsOf[id][msg.sender] -= amount;
        optionsOf[id][to] += amount;
    }

    function exercise(uint256 id, uint256 amount) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp <= s.expiry, "expired");
        optionsOf[id][msg.sender] -= amount;
        s.exercised += amount;
        require(quote.transferFrom(msg.sender, s.writer, _mulUp(amount, s.strike)), "transfer failed");
        require(underlying.transfer(msg.sender, amount), "transfer failed");
    }

    function reclaim(uint256 id) external nonReentrant {
        Series storage s = series[id];
        require(msg.sender == s.writer, "not writer");
        require(block.timestamp >= s.expiry, "not expired");
        require(!s.reclaimed, "already reclaimed");
        s.reclaimed = true;
        require(underlying.transfer(msg.sender, s.written - s.exercised), "transfer failed");
    }

    function _mulUp(uint256 amount, uint256 price) private pure returns (uint256) {
        return (amount * price + 1e18 - 1) / 1e18;
    }
}
