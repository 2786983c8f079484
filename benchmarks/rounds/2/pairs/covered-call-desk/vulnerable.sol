// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// Physically settled covered calls. Strike and premium are totals in the quote token.
contract CallDesk is ReentrancyGuard {
    enum State { None, Offered, Active, Closed }

    struct Option {
        address writer;
        address holder;
        uint256 size;
        uint256 strike;
        uint256 premium;
        uint256 expiry;
        State state;
    }

    IERC20 public immutable underlying;
    IERC20 public immutable quote;
    uint256 public count;
    mapping(uint256 => Option) public options;
    mapping(uint256 => uint256) public ask;
    mapping(address => uint256) public proceeds;

    constructor(IERC20 underlying_, IERC20 quote_) {
        underlying = underlying_;
        quote = quote_;
    }

    function write(uint256 size, uint256 strike, uint256 premium, uint256 expiry) external nonReentrant returns (uint256 id) {
        require(size > 0 && expiry > block.timestamp, "bad terms");
        require(underlying.transferFrom(msg.sender, address(this), size), "transfer");
        id = ++count;
        options[id] = Option(msg.sender, address(0), size, strike, premium, expiry, State.Offered);
    }

    function buy(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(o.state == State.Offered && block.timestamp < o.expiry, "unavailable");
        o.state = State.Active;
        o.holder = msg.sender;
        _collect(o.writer, o.premium);
    }

    function list(uint256 id, uint256 price) external nonReentrant {
        require(options[id].holder == msg.sender, "not holder");
        ask[id] = price;
    }

    function buyListed(uint256 id, uint256 maxPrice) external nonReentrant {
        Option storage o = options[id];
        uint256 price = ask[id];
        require(o.state == State.Active && block.timestamp < o.expiry, "unavailable");
        require(price > 0 && price <= maxPrice, "price");
        address seller = o.holder;
        o.holder = msg.sender;
        _collect(seller, price);
    }

    function exercise(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(o.state == State.Active && o.holder == msg.sender, "not holder");
        require(block.timestamp < o.expiry, "expired");
        o.state = State.Closed;
        _collect(o.writer, o.strike);
        require(underlying.transfer(msg.sender, o.size), "transfer");
    }

    function reclaim(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(o.writer == msg.sender, "not writer");
        require(o.state == State.Offered || (o.state == State.Active && block.timestamp >= o.expiry), "live");
        o.state = State.Closed;
        require(underlying.transfer(msg.sender, o.size), "transfer");
    }

    function withdrawProceeds() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        require(quote.transfer(msg.sender, amount), "transfer");
    }

    function _collect(address payee, uint256 amount) private {
        proceeds[payee] += amount;
        require(quote.transferFrom(msg.sender, address(this), amount), "transfer");
    }
}
