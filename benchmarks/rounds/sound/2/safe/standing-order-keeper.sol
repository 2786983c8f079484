// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Prepaid standing orders. Any outsider who triggers a due instalment gains the tip that the
// payer set aside for it. The payer can cancel and recover the instalments not yet triggered.
contract StandingOrderKeeper {
    struct Order {
        address payer;
        address payee;
        uint256 amount;
        uint256 tip;
        uint256 interval;
        uint256 dueAt;
        uint256 runs;
    }

    Order[] public orders;
    mapping(address => uint256) public credit;

    function schedule(address payee, uint256 amount, uint256 tip, uint32 interval, uint16 runs)
        external payable returns (uint256)
    {
        require(payee != address(0) && amount > 0 && tip <= amount / 10, "bad payment");
        require(interval >= 1 hours && runs > 0, "bad schedule");
        require(msg.value == (amount + tip) * runs, "wrong funding");
        orders.push(Order(msg.sender, payee, amount, tip, interval, block.timestamp + interval, runs));
        return orders.length - 1;
    }

    function trigger(uint256 id) external {
        Order storage o = orders[id];
        require(o.runs > 0 && block.timestamp >= o.dueAt, "not due");
        o.runs--;
        o.dueAt += o.interval;
        credit[o.payee] += o.amount;
        credit[msg.sender] += o.tip;
    }

    function cancel(uint256 id) external {
        Order storage o = orders[id];
        require(msg.sender == o.payer, "not payer");
        credit[msg.sender] += (o.amount + o.tip) * o.runs;
        o.runs = 0;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
