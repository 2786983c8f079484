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
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

contract OrderBook is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Order {
        address maker;
        bool sellsBase;
        uint256 size;
        uint256 filled;
        uint256 price; // wanted units per 1e18 offered units
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public orderCount;
    mapping(uint256 => Order) public orders;
    mapping(address => mapping(IERC20 => uint256)) public proceeds;

    event Placed(uint256 indexed id, address indexed maker, bool sellsBase, uint256 size, uint256 price);
    event Taken(uint256 indexed id, address indexed taker, uint256 amount, uint256 cost);

    constructor(IERC20 base_, IERC20 quote_) {
        base = base_;
        quote = quote_;
    }

    function place(bool sellsBase, uint256 size, uint256 price) external nonReentrant returns (uint256 id) {
        require(size > 0 && price > 0, "params");
        id = ++orderCount;
        orders[id] = Order(msg.sender, sellsBase, size, 0, price);
        _token(sellsBase).safeTransferFrom(msg.sender, address(this), size);
        emit Placed(id, msg.sender, sellsBase, size, price);
    }

    function take(uint256 id, uint256 amount, uint256 maxCost) external nonReentrant {
        Order storage o = orders[id];
        require(amount > 0 && amount <= o.size - o.filled, "size");
        uint256 cost = (amount * o.price + 1e18 - 1) / 1e18;
        require(cost <= maxCost, "slippage");
        o.filled += amount;
        IERC20 wanted = _token(!o.sellsBase);
        proceeds[o.maker][wanted] += cost;
        wanted.safeTransferFrom(msg.sender, address(this), cost);
        _token(o.sellsBase).safeTransfer(msg.sender, amount);
        emit Taken(id, msg.sender, amount, cost);
    }

    /// @notice Sets the open size and price, provided nothing was filled since the maker last looked.
    function resize(uint256 id, uint256 size, uint256 price, uint256 seenFilled) external nonReentrant {
        Order storage o = orders[id];
        require(o.maker == msg.sender, "not maker");
        require(size > 0 && price > 0 && o.filled == seenFilled, "params");
        uint256 current = o.size;
        o.size = size;
        o.filled = 0;
        o.price = price;
        IERC20 offered = _token(o.sellsBase);
        if (size > current) offered.safeTransferFrom(msg.sender, address(this), size - current);
        else if (size < current) offered.safeTransfer(msg.sender, current - size);
    }

    function cancel(uint256 id) external nonReentrant {
        Order memory o = orders[id];
        require(o.maker == msg.sender, "not maker");
        delete orders[id];
        _token(o.sellsBase).safeTransfer(msg.sender, o.size - o.filled);
    }

    function collect(IERC20 token) external nonReentrant {
        uint256 amount = proceeds[msg.sender][token];
        proceeds[msg.sender][token] = 0;
        token.safeTransfer(msg.sender, amount);
    }

    function _token(bool isBase) internal view returns (IERC20) {
        return isBase ? base : quote;
    }
}
