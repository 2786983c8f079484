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

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

contract LimitOrderBook is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Order {
        address maker;
        bool isBid;
        uint128 lots;
        uint128 price; // quote units per lot
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public immutable lotSize;
    uint256 public lastId;
    mapping(uint256 => Order) public orders;

    event Placed(uint256 indexed id, address indexed maker, bool isBid, uint128 lots, uint128 price);
    event Repriced(uint256 indexed id, uint128 price);
    event Filled(uint256 indexed id, address indexed taker, uint128 lots);

    constructor(IERC20 base_, IERC20 quote_, uint256 lotSize_) {
        base = base_;
        quote = quote_;
        lotSize = lotSize_;
    }

    function place(bool isBid, uint128 lots, uint128 price) external nonReentrant returns (uint256 id) {
        require(lots > 0 && price > 0, "bad order");
        id = ++lastId;
        orders[id] = Order(msg.sender, isBid, lots, price);
        if (isBid) quote.safeTransferFrom(msg.sender, address(this), uint256(lots) * price);
        else base.safeTransferFrom(msg.sender, address(this), lots * lotSize);
        emit Placed(id, msg.sender, isBid, lots, price);
    }

    function reprice(uint256 id, uint128 price) external nonReentrant {
        Order storage o = orders[id];
        require(o.maker == msg.sender, "not maker");
        require(o.lots > 0 && price > 0, "bad order");
        o.price = price;
        emit Repriced(id, price);
    }

    function fill(uint256 id, uint128 lots, uint128 limit) external nonReentrant {
        Order storage o = orders[id];
        require(lots > 0 && lots <= o.lots, "bad size");
        require(o.isBid ? o.price >= limit : o.price <= limit, "price moved");
        o.lots -= lots;
        uint256 cost = uint256(lots) * o.price;
        if (o.isBid) {
            base.safeTransferFrom(msg.sender, o.maker, lots * lotSize);
            quote.safeTransfer(msg.sender, cost);
        } else {
            quote.safeTransferFrom(msg.sender, o.maker, cost);
            base.safeTransfer(msg.sender, lots * lotSize);
        }
        emit Filled(id, msg.sender, lots);
    }

    function cancel(uint256 id) external nonReentrant {
        Order memory o = orders[id];
        require(o.maker == msg.sender, "not maker");
        delete orders[id];
        if (o.isBid) quote.safeTransfer(msg.sender, uint256(o.lots) * o.price);
        else base.safeTransfer(msg.sender, o.lots * lotSize);
    }
}
