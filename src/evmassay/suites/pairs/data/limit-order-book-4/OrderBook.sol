// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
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

/// @notice Escrowed sell orders for one base/quote market. Prices are quote units per 1e18 base units.
contract OrderBook is ReentrancyGuard {
    using SafeERC20 for IERC20;

    enum Status { None, Open, Filled, Cancelled }

    struct Order {
        address maker;
        Status status;
        uint64 expiry;
        uint256 size;
        uint256 filled;
        uint256 price;
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public nextId = 1;
    mapping(uint256 => Order) public orders;
    mapping(address => uint256) public proceeds;

    error NotMaker();
    error NotOpen();
    error BadTerms();
    error Expired();
    error CostTooHigh();

    event OrderUpdated(uint256 indexed id, Status status, uint256 size, uint256 filled, uint256 price);

    constructor(IERC20 base_, IERC20 quote_) {
        base = base_;
        quote = quote_;
    }

    function place(uint256 size, uint256 price, uint64 expiry) external nonReentrant returns (uint256 id) {
        if (size == 0 || price == 0 || expiry <= block.timestamp) revert BadTerms();
        id = nextId++;
        orders[id] = Order(msg.sender, Status.Open, expiry, size, 0, price);
        base.safeTransferFrom(msg.sender, address(this), size);
        _log(id);
    }

    function amend(uint256 id, uint256 size, uint256 price, uint64 expiry) external nonReentrant {
        Order storage o = orders[id];
        if (o.maker != msg.sender) revert NotMaker();
        if (o.status == Status.Filled) revert NotOpen();
        if (size <= o.filled || price == 0 || expiry <= block.timestamp) revert BadTerms();
        uint256 previous = o.size;
        o.size = size;
        o.price = price;
        o.expiry = expiry;
        if (size > previous) base.safeTransferFrom(msg.sender, address(this), size - previous);
        else if (size < previous) base.safeTransfer(msg.sender, previous - size);
        _log(id);
    }

    function cancel(uint256 id) external nonReentrant {
        Order storage o = orders[id];
        if (o.maker != msg.sender) revert NotMaker();
        if (o.status != Status.Open) revert NotOpen();
        o.status = Status.Cancelled;
        base.safeTransfer(msg.sender, o.size - o.filled);
        _log(id);
    }

    function take(uint256 id, uint256 amount, uint256 maxCost) external nonReentrant {
        Order storage o = orders[id];
        if (o.status != Status.Open) revert NotOpen();
        if (block.timestamp > o.expiry) revert Expired();
        if (amount == 0 || amount > o.size - o.filled) revert BadTerms();
        uint256 cost = (amount * o.price + 1e18 - 1) / 1e18;
        if (cost > maxCost) revert CostTooHigh();
        o.filled += amount;
        if (o.filled == o.size) o.status = Status.Filled;
        proceeds[o.maker] += cost;
        quote.safeTransferFrom(msg.sender, address(this), cost);
        base.safeTransfer(msg.sender, amount);
        _log(id);
    }

    function collect() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        quote.safeTransfer(msg.sender, amount);
    }

    function _log(uint256 id) private {
        Order storage o = orders[id];
        emit OrderUpdated(id, o.status, o.size, o.filled, o.price);
    }
}
