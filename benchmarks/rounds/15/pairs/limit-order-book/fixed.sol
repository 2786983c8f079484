// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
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

interface IERC20Metadata {
    function decimals() external view returns (uint8);
}

/// @notice Escrowed limit orders for one pair. Prices are quote units per whole base token.
contract OrderBook is ReentrancyGuard {
    using TokenOps for IERC20;

    struct Order {
        address maker;
        bool isBid;
        uint64 expiry;
        uint256 price;
        uint256 remaining;
        uint256 escrow;
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public immutable baseUnit;

    uint256 public nextId = 1;
    mapping(uint256 => Order) public orders;
    mapping(address => mapping(IERC20 => uint256)) public free;

    event Placed(uint256 indexed id, address indexed maker, bool isBid, uint256 price, uint256 size);
    event Filled(uint256 indexed id, address indexed taker, uint256 size, uint256 value);
    event Closed(uint256 indexed id);

    constructor(IERC20 base_, IERC20 quote_) {
        require(base_ != quote_, "same token");
        base = base_;
        quote = quote_;
        baseUnit = 10 ** IERC20Metadata(address(base_)).decimals();
    }

    function deposit(IERC20 token, uint256 amount) external nonReentrant {
        require(token == base || token == quote, "unknown token");
        token.pull(msg.sender, amount);
        free[msg.sender][token] += amount;
    }

    function withdraw(IERC20 token, uint256 amount, address to) external nonReentrant {
        require(to != address(0), "zero recipient");
        free[msg.sender][token] -= amount;
        token.push(to, amount);
    }

    function place(bool isBid, uint256 price, uint256 size, uint64 expiry) external nonReentrant returns (uint256 id) {
        require(price > 0 && size > 0 && expiry > block.timestamp, "bad order");
        uint256 escrow = isBid ? _valueUp(size, price) : size;
        free[msg.sender][isBid ? quote : base] -= escrow;
        id = nextId++;
        orders[id] = Order(msg.sender, isBid, expiry, price, size, escrow);
        emit Placed(id, msg.sender, isBid, price, size);
    }

    function fill(uint256 id, uint256 size) external nonReentrant returns (uint256 value) {
        Order storage o = orders[id];
        require(block.timestamp < o.expiry, "order unavailable");
        if (size > o.remaining) size = o.remaining;
        require(size > 0, "nothing to fill");
        o.remaining -= size;
        if (o.isBid) {
            value = _valueDown(size, o.price);
            o.escrow -= value;
            free[msg.sender][base] -= size;
            free[o.maker][base] += size;
            free[msg.sender][quote] += value;
        } else {
            value = _valueUp(size, o.price);
            o.escrow -= size;
            free[msg.sender][quote] -= value;
            free[o.maker][quote] += value;
            free[msg.sender][base] += size;
        }
        emit Filled(id, msg.sender, size, value);
        if (o.remaining == 0) _close(id);
    }

    function cancel(uint256 id) external nonReentrant {
        require(orders[id].maker == msg.sender, "not maker");
        _close(id);
    }

    function _close(uint256 id) private {
        Order memory o = orders[id];
        delete orders[id];
        free[o.maker][o.isBid ? quote : base] += o.escrow;
        emit Closed(id);
    }

    function _valueDown(uint256 size, uint256 price) private view returns (uint256) {
        return (size * price) / baseUnit;
    }

    function _valueUp(uint256 size, uint256 price) private view returns (uint256) {
        return (size * price + baseUnit - 1) / baseUnit;
    }
}
