// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// Pull-payment subscriptions. Each period is paid in advance; paused time is free.
contract Billing is ReentrancyGuard {
    struct Plan {
        address merchant;
        uint256 price;
        uint256 period;
    }

    struct Subscription {
        address payer;
        uint256 plan;
        uint256 paidUntil;
        uint256 pausedAt;
    }

    IERC20 public immutable token;
    Plan[] public plans;
    Subscription[] public subs;
    mapping(address => uint256) public revenue;

    event Charged(uint256 indexed id, uint256 amount);

    constructor(IERC20 token_) {
        token = token_;
    }

    function createPlan(uint256 price, uint256 period) external returns (uint256) {
        require(price > 0 && period >= 1 days && period <= 366 days, "bad plan");
        plans.push(Plan(msg.sender, price, period));
        return plans.length - 1;
    }

    function subscribe(uint256 plan) external nonReentrant returns (uint256 id) {
        id = subs.length;
        subs.push(Subscription(msg.sender, plan, block.timestamp, 0));
        _bill(id);
    }

    function isActive(uint256 id) external view returns (bool) {
        Subscription storage s = subs[id];
        return s.payer != address(0) && s.pausedAt == 0 && block.timestamp < s.paidUntil;
    }

    function charge(uint256 id) external nonReentrant {
        require(subs[id].payer != address(0) && subs[id].pausedAt == 0, "inactive");
        _bill(id);
    }

    function pause(uint256 id) external nonReentrant {
        Subscription storage s = subs[id];
        require(s.payer == msg.sender && s.pausedAt == 0, "denied");
        _bill(id);
        s.pausedAt = block.timestamp;
    }

    function resume(uint256 id) external nonReentrant {
        Subscription storage s = subs[id];
        require(s.payer == msg.sender && s.pausedAt != 0, "denied");
        s.paidUntil += block.timestamp - s.pausedAt;
        s.pausedAt = 0;
        _bill(id);
    }

    function cancel(uint256 id) external nonReentrant {
        require(subs[id].payer == msg.sender, "denied");
        delete subs[id];
    }

    function collect() external nonReentrant {
        uint256 amount = revenue[msg.sender];
        revenue[msg.sender] = 0;
        require(token.transfer(msg.sender, amount), "transfer");
    }

    function _bill(uint256 id) private {
        Subscription storage s = subs[id];
        if (block.timestamp < s.paidUntil) return;
        Plan storage p = plans[s.plan];
        uint256 periods = (block.timestamp - s.paidUntil) / p.period + 1;
        uint256 amount = periods * p.price;
        s.paidUntil += periods * p.period;
        revenue[p.merchant] += amount;
        require(token.transferFrom(s.payer, address(this), amount), "transfer");
        emit Charged(id, amount);
    }
}
