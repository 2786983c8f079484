// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Subscriptions {
    struct Account { uint256 plan; uint256 settledAt; uint256 paidUntil; }

    IERC20 public immutable token;
    address public immutable merchant;
    uint256[] public pricePerSecond;
    uint256 public revenue;
    mapping(address => Account) public accounts;

    constructor(IERC20 token_, uint256[] memory prices) {
        for (uint256 i; i < prices.length; i++) require(prices[i] > 0, "free plan");
        token = token_;
        merchant = msg.sender;
        pricePerSecond = prices;
    }

    function subscribe(uint256 plan, uint256 duration) external {
        require(duration > 0 && duration <= 730 days, "bad duration");
        require(settle(msg.sender) == 0, "active");
        accounts[msg.sender] = Account(plan, block.timestamp, block.timestamp + duration);
        require(token.transferFrom(msg.sender, address(this), duration * pricePerSecond[plan]), "transfer failed");
    }

    function changePlan(uint256 plan) external {
        require(plan < pricePerSecond.length, "unknown plan");
        uint256 left = settle(msg.sender);
        require(left > 0, "inactive");
        Account storage a = accounts[msg.sender];
        uint256 value = left * pricePerSecond[a.plan];
        a.paidUntil = block.timestamp + value / pricePerSecond[plan];
        revenue += value % pricePerSecond[plan];
        a.plan = plan;
    }

    function cancel() external {
        uint256 amount = settle(msg.sender) * pricePerSecond[accounts[msg.sender].plan];
        delete accounts[msg.sender];
        require(token.transfer(msg.sender, amount), "transfer failed");
    }

    function settle(address user) public returns (uint256 left) {
        Account storage a = accounts[user];
        uint256 upTo = block.timestamp < a.paidUntil ? block.timestamp : a.paidUntil;
        revenue += (upTo - a.settledAt) * pricePerSecond[a.plan];
        a.settledAt = upTo;
        left = a.paidUntil - upTo;
    }

    function collect() external {
        uint256 amount = revenue;
        revenue = 0;
        require(token.transfer(merchant, amount), "transfer failed");
    }
}
