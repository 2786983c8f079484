// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Prepaid subscriptions. Anybody may renew one that is due and earns 1% of the price for it.
/// A period once begun is not refunded, and missed periods are never billed afterwards.
contract KeeperBilledSubscriptions {
    IERC20 public immutable token;
    address public immutable merchant = msg.sender;
    uint256 public immutable price;
    mapping(address => uint256) public funds;
    mapping(address => uint256) public paidUntil;
    mapping(address => bool) public autoRenew;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_, uint256 price_) {
        require(price_ >= 100, "price");
        token = token_;
        price = price_;
    }

    function fund(uint256 amount) external nonReentrant {
        _pull(token, amount);
        funds[msg.sender] += amount;
    }

    function subscribe() external nonReentrant {
        autoRenew[msg.sender] = true;
        if (block.timestamp >= paidUntil[msg.sender]) _bill(msg.sender, 0);
    }

    function unsubscribe() external {
        autoRenew[msg.sender] = false;
    }

    function renew(address subscriber) external nonReentrant {
        require(autoRenew[subscriber] && block.timestamp >= paidUntil[subscriber], "not due");
        _bill(subscriber, price / 100);
    }

    function cashOut(uint256 amount) external nonReentrant {
        funds[msg.sender] -= amount;
        _push(token, msg.sender, amount);
    }

    function _bill(address subscriber, uint256 tip) private {
        funds[subscriber] -= price;
        funds[merchant] += price - tip;
        funds[msg.sender] += tip;
        paidUntil[subscriber] = block.timestamp + 30 days;
    }

    function _pull(IERC20 asset, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        require(asset.transferFrom(msg.sender, address(this), amount), "pull failed");
        require(asset.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) require(asset.transfer(to, amount), "push failed");
    }
}
