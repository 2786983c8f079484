// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract LimitOrderBook {
    using SafeTransfer for IERC20;

    struct Order {
        address maker;
        bool isBid;
        uint256 lots;
        uint256 price;
    }
    uint256 public constant LOT = 1e15;
    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public nextId;
    mapping(uint256 => Order) public orders;
    mapping(address => uint256) public baseBalance;
    mapping(address => uint256) public quoteBalance;

    event Placed(uint256 indexed id, address indexed maker, bool isBid, uint256 lots, uint256 price);

    constructor(IERC20 b, IERC20 q) {
        base = b;
        quote = q;
    }

    function deposit(uint256 b, uint256 q) external {
        if (b > 0) base.safeTransferFrom(msg.sender, address(this), b);
        if (q > 0) quote.safeTransferFrom(msg.sender, address(this), q);
        baseBalance[msg.sender] += b;
        quoteBalance[msg.sender] += q;
    }

    function withdraw(uint256 b, uint256 q) external {
        baseBalance[msg.sender] -= b;
        quoteBalance[msg.sender] -= q;
        if (b > 0) base.safeTransfer(msg.sender, b);
        if (q > 0) quote.safeTransfer(msg.sender, q);
    }

    /// Prices are in quote units per lot.
    function place(bool isBid, uint256 lots, uint256 price) external returns (uint256 id) {
        require(lots > 0 && price > 0, "bad order");
        if (isBid) quoteBalance[msg.sender] -= lots * price;
        else baseBalance[msg.sender] -= lots * LOT;
        id = nextId++;
        orders[id] = Order(msg.sender, isBid, lots, price);
        emit Placed(id, msg.sender, isBid, lots, price);
    }

    function reprice(uint256 id, uint256 price) external {
        Order storage o = orders[id];
        require(o.maker == msg.sender && price > 0, "bad update");
        if (o.isBid) {
            quoteBalance[msg.sender] = quoteBalance[msg.sender] + o.lots * o.price - o.lots * price;
        }
        o.price = price;
    }

    function fill(uint256 id, uint256 lots, uint256 expectedPrice) external {
        Order storage o = orders[id];
        require(o.price == expectedPrice, "price moved");
        o.lots -= lots;
        uint256 cost = lots * o.price;
        if (o.isBid) {
            baseBalance[msg.sender] -= lots * LOT;
            baseBalance[o.maker] += lots * LOT;
            quoteBalance[msg.sender] += cost;
        } else {
            quoteBalance[msg.sender] -= cost;
            quoteBalance[o.maker] += cost;
            baseBalance[msg.sender] += lots * LOT;
        }
    }

    function cancel(uint256 id) external {
        Order memory o = orders[id];
        require(o.maker == msg.sender, "not maker");
        delete orders[id];
        if (o.isBid) quoteBalance[msg.sender] += o.lots * o.price;
        else baseBalance[msg.sender] += o.lots * LOT;
    }
}
