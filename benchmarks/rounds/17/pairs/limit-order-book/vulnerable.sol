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

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// Escrowed limit orders for one pair. Quantities are lots; prices are quote units per lot.
contract OrderBook is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Order {
        address maker;
        bool isBid;
        uint256 price;
        uint256 lots;
        uint256 filled;
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public immutable lotSize;
    uint256 public orderCount;
    mapping(uint256 => Order) public orders;
    mapping(IERC20 => mapping(address => uint256)) public free;

    event Placed(uint256 indexed id, address indexed maker, bool isBid, uint256 price, uint256 lots);
    event Filled(uint256 indexed id, address indexed taker, uint256 lots);
    event Repriced(uint256 indexed id, uint256 price);

    constructor(IERC20 base_, IERC20 quote_, uint256 lotSize_) {
        base = base_;
        quote = quote_;
        lotSize = lotSize_;
    }

    function deposit(IERC20 token, uint256 amount) external nonReentrant {
        require(token == base || token == quote, "unsupported");
        uint256 held = token.balanceOf(address(this));
        token.safeTransferFrom(msg.sender, address(this), amount);
        free[token][msg.sender] += token.balanceOf(address(this)) - held;
    }

    function withdraw(IERC20 token, uint256 amount) external nonReentrant {
        free[token][msg.sender] -= amount;
        token.safeTransfer(msg.sender, amount);
    }

    function place(bool isBid, uint256 price, uint256 lots) external returns (uint256 id) {
        require(price > 0 && lots > 0, "bad order");
        if (isBid) free[quote][msg.sender] -= price * lots;
        else free[base][msg.sender] -= lotSize * lots;
        id = ++orderCount;
        orders[id] = Order(msg.sender, isBid, price, lots, 0);
        emit Placed(id, msg.sender, isBid, price, lots);
    }

    function fill(uint256 id, uint256 lots, uint256 expectedPrice) external {
        Order storage o = orders[id];
        require(lots > 0 && o.filled + lots <= o.lots, "bad quantity");
        require(o.price == expectedPrice, "price moved");
        o.filled += lots;
        uint256 baseAmount = lots * lotSize;
        uint256 quoteAmount = lots * o.price;
        if (o.isBid) {
            free[base][msg.sender] -= baseAmount;
            free[base][o.maker] += baseAmount;
            free[quote][msg.sender] += quoteAmount;
        } else {
            free[quote][msg.sender] -= quoteAmount;
            free[quote][o.maker] += quoteAmount;
            free[base][msg.sender] += baseAmount;
        }
        emit Filled(id, msg.sender, lots);
    }

    function reprice(uint256 id, uint256 price) external {
        Order storage o = orders[id];
        require(o.maker == msg.sender, "not maker");
        require(price > 0 && o.filled < o.lots, "bad order");
        if (o.isBid) {
            uint256 lots = o.lots;
            if (price > o.price) free[quote][msg.sender] -= (price - o.price) * lots;
            else free[quote][msg.sender] += (o.price - price) * lots;
        }
        o.price = price;
        emit Repriced(id, price);
    }

    function cancel(uint256 id) external {
        Order memory o = orders[id];
        require(o.maker == msg.sender, "not maker");
        delete orders[id];
        uint256 open = o.lots - o.filled;
        if (o.isBid) free[quote][msg.sender] += open * o.price;
        else free[base][msg.sender] += open * lotSize;
    }
}
