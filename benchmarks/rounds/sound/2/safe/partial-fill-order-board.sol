// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Limit orders with partial fills. Takers lose a 0.2% fee to the venue,
// and gain at the maker's expense whenever a resting price is better than the market.
contract PartialFillOrderBoard {
    struct Order { address maker; uint256 left; uint256 price; uint256 expiry; }

    IERC20 public immutable base;
    IERC20 public immutable token;
    address public immutable venue;
    Order[] public orders;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 base_, IERC20 quote_) {
        require(base_ != quote_, "same token");
        base = base_;
        token = quote_;
        venue = msg.sender;
    }

    // price is quote units per 1e18 base units and never changes.
    function place(uint128 amount, uint128 price, uint256 expiry) external nonReentrant returns (uint256 id) {
        require(amount > 0 && price > 0 && expiry > block.timestamp, "bad order");
        id = orders.length;
        orders.push(Order(msg.sender, amount, price, expiry));
        _pull(base, amount);
    }

    function fill(uint256 id, uint256 amount, uint256 maxPaid) external nonReentrant {
        Order storage o = orders[id];
        require(block.timestamp < o.expiry, "expired");
        if (amount > o.left) amount = o.left;
        require(amount > 0, "empty");
        uint256 cost = (amount * o.price + 1e18 - 1) / 1e18;
        uint256 fee = (cost + 499) / 500;
        require(cost + fee <= maxPaid, "too dear");
        o.left -= amount;
        credit[o.maker] += cost;
        credit[venue] += fee;
        _pull(token, cost + fee);
        _push(base, msg.sender, amount);
    }

    function cancel(uint256 id) external nonReentrant {
        Order storage o = orders[id];
        require(msg.sender == o.maker, "not maker");
        uint256 left = o.left;
        o.left = 0;
        _push(base, msg.sender, left);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(token, msg.sender, amount);
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
