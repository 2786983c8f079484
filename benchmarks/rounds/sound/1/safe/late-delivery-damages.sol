// SPDX-License-Identifier: MIT
// A client escrows a fee for a named courier, whose arrival an agreed inspector confirms.
// Each started day late moves 10% of the fee back to the client; after ten days the courier gets nothing.

pragma solidity ^0.8.20;

contract LateDeliveryDamages {
    struct Job { address client; address courier; address inspector; uint256 fee; uint256 due; bool accepted; }
    Job[] public jobs;
    mapping(address => uint256) public owed;

    event Settled(uint256 indexed id, uint256 damages);

    function post(address courier, address inspector, uint256 due) external payable returns (uint256) {
        require(courier != address(0) && inspector != address(0) && msg.value > 0, "bad job");
        require(due > block.timestamp && due <= block.timestamp + 365 days, "bad date");
        jobs.push(Job(msg.sender, courier, inspector, msg.value, due, false));
        return jobs.length - 1;
    }

    function accept(uint256 id) external {
        require(msg.sender == jobs[id].courier && block.timestamp < jobs[id].due, "cannot accept");
        jobs[id].accepted = true;
    }

    function confirm(uint256 id) external {
        Job memory j = jobs[id];
        require(msg.sender == j.inspector && j.accepted, "cannot confirm");
        uint256 late = block.timestamp > j.due ? (block.timestamp - j.due + 1 days - 1) / 1 days : 0;
        uint256 damages = late >= 10 ? j.fee : j.fee * late / 10;
        delete jobs[id];
        owed[j.client] += damages;
        owed[j.courier] += j.fee - damages;
        emit Settled(id, damages);
    }

    function cancel(uint256 id) external {
        Job memory j = jobs[id];
        require(msg.sender == j.client && (!j.accepted || block.timestamp > j.due + 10 days), "cannot cancel");
        delete jobs[id];
        owed[j.client] += j.fee;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
