// SPDX-License-Identifier: MIT
// Deposits leave through a 21-day queue. A leaver may offer their ticket at a discount they choose,
// and any outsider may pay them now and collect the full amount later. The leaver loses the discount.

pragma solidity ^0.8.20;

contract WithdrawalQueueBuyout {
    struct Ticket { address owner; uint256 amount; uint256 readyAt; uint256 discountBps; }
    mapping(address => uint256) public staked;
    mapping(address => uint256) public owed;
    Ticket[] public tickets;

    function stake() external payable {
        require(msg.value > 0, "zero stake");
        staked[msg.sender] += msg.value;
    }

    function queue(uint256 amount) external returns (uint256) {
        require(amount > 0, "zero amount");
        staked[msg.sender] -= amount;
        tickets.push(Ticket(msg.sender, amount, block.timestamp + 21 days, 0));
        return tickets.length - 1;
    }

    // Zero takes the ticket off sale.
    function offer(uint256 id, uint256 bps) external {
        require(msg.sender == tickets[id].owner && bps <= 1000, "cannot offer");
        tickets[id].discountBps = bps;
    }

    // The discount shrinks as the wait does; msg.value is the buyer's limit.
    function buyOut(uint256 id) external payable {
        Ticket storage t = tickets[id];
        require(t.discountBps > 0 && block.timestamp < t.readyAt, "not for sale");
        uint256 price = t.amount - t.amount * t.discountBps * (t.readyAt - block.timestamp) / (10_000 * 21 days);
        require(msg.value >= price, "underpaid");
        owed[t.owner] += price;
        owed[msg.sender] += msg.value - price;
        t.owner = msg.sender;
        t.discountBps = 0;
    }

    function finish(uint256 id) external {
        Ticket memory t = tickets[id];
        require(t.amount > 0 && block.timestamp >= t.readyAt, "not ready");
        delete tickets[id];
        owed[t.owner] += t.amount;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
