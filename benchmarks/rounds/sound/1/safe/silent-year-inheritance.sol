// SPDX-License-Identifier: MIT
// Dead-man's switch. After a year with no sign of life, anyone may execute an estate:
// the executor earns 0.5% and the heir gets the rest. The silent owner loses it all by design.

pragma solidity ^0.8.20;

contract SilentYearInheritance {
    struct Estate { address heir; uint256 value; uint256 seenAt; }
    mapping(address => Estate) public estates;
    mapping(address => uint256) public owed;

    event Executed(address indexed owner, address indexed heir, address executor, uint256 value);

    function arrange(address heir) external payable {
        require(heir != address(0) && heir != address(this), "bad heir");
        Estate storage e = estates[msg.sender];
        e.heir = heir;
        e.value += msg.value;
        e.seenAt = block.timestamp;
    }

    function stillHere() external {
        require(estates[msg.sender].value > 0, "no estate");
        estates[msg.sender].seenAt = block.timestamp;
    }

    function draw(uint256 amount) external {
        Estate storage e = estates[msg.sender];
        e.value -= amount;
        e.seenAt = block.timestamp;
        owed[msg.sender] += amount;
    }

    function execute(address owner) external {
        Estate memory e = estates[owner];
        require(e.value > 0 && block.timestamp > e.seenAt + 365 days, "not executable");
        delete estates[owner];
        uint256 fee = e.value / 200;
        owed[msg.sender] += fee;
        owed[e.heir] += e.value - fee;
        emit Executed(owner, e.heir, msg.sender, e.value);
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
