// SPDX-License-Identifier: MIT
// Makers post fixed-price asks that anyone may fill in part. Takers pay a 0.2% venue fee,
// and gain at the maker's expense when an ask is left below the market.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract RestingAskBook {
    struct Ask { address maker; uint256 left; uint256 price; uint256 expiry; }
    IERC20 public immutable token;
    address public immutable venue;
    Ask[] public asks;
    mapping(address => uint256) public owed;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t) { token = t; venue = msg.sender; }

    // price is wei per 1e18 token units and never changes for an id.
    function post(uint256 amount, uint256 price, uint256 expiry) external lock returns (uint256) {
        require(amount > 0 && price > 0 && expiry > block.timestamp, "bad ask");
        asks.push(Ask(msg.sender, amount, price, expiry));
        _pull(token, amount);
        return asks.length - 1;
    }

    function fill(uint256 id, uint256 wanted, uint256 minFill) external payable lock {
        Ask storage a = asks[id];
        uint256 amount = wanted < a.left ? wanted : a.left;
        require(block.timestamp < a.expiry && amount > 0 && amount >= minFill, "cannot fill");
        uint256 cost = (amount * a.price + 1e18 - 1) / 1e18;
        uint256 fee = (cost + 499) / 500;
        require(msg.value >= cost + fee, "underpaid");
        a.left -= amount;
        owed[a.maker] += cost;
        owed[venue] += fee;
        owed[msg.sender] += msg.value - cost - fee;
        _push(token, msg.sender, amount);
    }

    function cancel(uint256 id) external lock {
        Ask memory a = asks[id];
        require(msg.sender == a.maker, "not maker");
        delete asks[id];
        _push(token, msg.sender, a.left);
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }

    // Only plain, non-rebasing tokens are supported; short deliveries are rejected.
    function _pull(IERC20 t, uint256 amount) private {
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "short delivery");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
