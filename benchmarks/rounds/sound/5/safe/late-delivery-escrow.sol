// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Freight escrow with agreed damages: the carrier loses 2% of the price for each day begun
/// after the due date. Ten days late, the shipper gets back the price and the carrier's bond.
contract LateDeliveryEscrow {
    enum State { Offered, Accepted, Closed }
    struct Job { address shipper; address carrier; address inspector; uint256 price; uint256 due; State state; }

    uint256 public constant MAX_DELAY = 10 days;
    Job[] public jobs;
    mapping(address => uint256) public credit;

    function offer(address carrier, address inspector, uint256 due) external payable returns (uint256) {
        require(carrier != address(0) && inspector != address(0), "parties");
        require(inspector != msg.sender && inspector != carrier, "inspector");
        require(msg.value >= 0.001 ether && due > block.timestamp && due < block.timestamp + 365 days, "terms");
        jobs.push(Job(msg.sender, carrier, inspector, msg.value, due, State.Offered));
        return jobs.length - 1;
    }

    function retract(uint256 id) external {
        Job storage j = jobs[id];
        require(msg.sender == j.shipper && j.state == State.Offered, "denied");
        j.state = State.Closed;
        credit[j.shipper] += j.price;
    }

    /// By accepting, the carrier also accepts the named inspector.
    function accept(uint256 id) external payable {
        Job storage j = jobs[id];
        require(msg.sender == j.carrier && j.state == State.Offered && block.timestamp < j.due, "denied");
        require(msg.value == j.price / 4, "bond");
        j.state = State.Accepted;
    }

    function confirmDelivery(uint256 id) external {
        Job storage j = jobs[id];
        require(msg.sender == j.inspector || msg.sender == j.shipper, "denied");
        require(j.state == State.Accepted && block.timestamp <= j.due + MAX_DELAY, "not live");
        j.state = State.Closed;
        uint256 daysLate = block.timestamp > j.due ? (block.timestamp - j.due + 1 days - 1) / 1 days : 0;
        uint256 damages = (j.price * daysLate * 2) / 100;
        credit[j.shipper] += damages;
        credit[j.carrier] += j.price - damages + j.price / 4;
    }

    function declareDefault(uint256 id) external {
        Job storage j = jobs[id];
        require(j.state == State.Accepted && block.timestamp > j.due + MAX_DELAY, "not in default");
        j.state = State.Closed;
        credit[j.shipper] += j.price + j.price / 4;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
