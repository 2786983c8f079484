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

/// @notice On-chain escrowed sell orders for one pair. Prices are quote units per 1e18 base units.
contract OrderEscrow {
    using SafeERC20 for IERC20;

    struct Order {
        uint256 id;
        address maker;
        uint256 remaining;
        uint256 price;
    }

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public immutable minSize;

    uint256 public lastId;
    Order[] private book;
    mapping(uint256 => uint256) private slotOf;
    mapping(uint256 => address) public makerOf;
    mapping(address => uint256) public earnings;

    event Placed(uint256 indexed id, address indexed maker, uint256 amount, uint256 price);
    event Filled(uint256 indexed id, address indexed taker, uint256 amount);

    constructor(IERC20 base_, IERC20 quote_, uint256 minSize_) {
        base = base_;
        quote = quote_;
        minSize = minSize_;
    }

    function depth() external view returns (uint256) {
        return book.length;
    }

    function orderAt(uint256 slot) external view returns (Order memory) {
        return book[slot];
    }

    function place(uint256 amount, uint256 price) external returns (uint256 id) {
        require(amount >= minSize && price > 0, "order");
        base.safeTransferFrom(msg.sender, address(this), amount);
        id = ++lastId;
        slotOf[id] = book.length;
        makerOf[id] = msg.sender;
        book.push(Order(id, msg.sender, amount, price));
        emit Placed(id, msg.sender, amount, price);
    }

    function fill(uint256 id, uint256 amount, uint256 maxCost) external {
        require(makerOf[id] != address(0), "unknown");
        Order storage o = book[slotOf[id]];
        uint256 cost = (amount * o.price + 1e18 - 1) / 1e18;
        require(amount > 0 && cost <= maxCost, "cost");
        o.remaining -= amount;
        earnings[o.maker] += cost;
        if (o.remaining == 0) _remove(id);
        quote.safeTransferFrom(msg.sender, address(this), cost);
        base.safeTransfer(msg.sender, amount);
        emit Filled(id, msg.sender, amount);
    }

    function cancel(uint256 id) external {
        require(makerOf[id] == msg.sender, "maker");
        uint256 refund = book[slotOf[id]].remaining;
        _remove(id);
        base.safeTransfer(msg.sender, refund);
    }

    function collect() external {
        uint256 amount = earnings[msg.sender];
        earnings[msg.sender] = 0;
        quote.safeTransfer(msg.sender, amount);
    }

    function _remove(uint256 id) internal {
        uint256 slot = slotOf[id];
        uint256 last = book.length - 1;
        if (slot != last) {
            book[slot] = book[last];
        }
        book.pop();
        delete slotOf[id];
        delete makerOf[id];
    }
}
