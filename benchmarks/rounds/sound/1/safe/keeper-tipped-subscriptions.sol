// SPDX-License-Identifier: MIT
// Prepaid monthly subscriptions. Anyone may trigger a due renewal and earns 1% of the price.
// Subscribers pay whether or not they use the service, and a started month is not refunded.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract KeeperTippedSubscriptions {
    struct Account { uint256 balance; uint256 paidUntil; bool renews; }
    IERC20 public immutable token;
    address public immutable publisher;
    uint256 public immutable monthly;
    mapping(address => Account) public accounts;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t, uint256 price) {
        require(price >= 100, "bad price");
        token = t; publisher = msg.sender; monthly = price;
    }

    function topUp(uint256 amount) external lock {
        accounts[msg.sender].balance += amount;
        _pull(token, amount);
    }

    function setRenewal(bool on) external {
        accounts[msg.sender].renews = on;
    }

    function renew(address subscriber) external lock {
        Account storage a = accounts[subscriber];
        require(a.renews && block.timestamp >= a.paidUntil && a.balance >= monthly, "not due");
        a.balance -= monthly;
        a.paidUntil = block.timestamp + 30 days;
        uint256 tip = monthly / 100;
        accounts[msg.sender].balance += tip;
        accounts[publisher].balance += monthly - tip;
    }

    function takeOut(uint256 amount) external lock {
        accounts[msg.sender].balance -= amount;
        _push(token, msg.sender, amount);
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
