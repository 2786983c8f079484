// SPDX-License-Identifier: MIT
// All-pay charity auction for the right to name a hospital wing.
// Every bid is a donation: losers get nothing back and the charity keeps it all, by design.

pragma solidity ^0.8.20;

contract AllPayNamingGala {
    address public immutable charity;
    uint256 public closesAt;
    address public patron;
    string public wingName;
    mapping(address => uint256) public given;
    mapping(address => uint256) public owed;

    event Gave(address indexed donor, uint256 runningTotal);
    event Named(string name);

    constructor(address c) {
        require(c != address(0), "zero charity");
        charity = c;
        closesAt = block.timestamp + 7 days;
    }

    function bid(bool onlyIfLeading) external payable {
        require(block.timestamp < closesAt && msg.value >= 0.01 ether, "bid refused");
        uint256 total = given[msg.sender] + msg.value;
        if (msg.sender != patron && total > given[patron] + given[patron] / 20) {
            patron = msg.sender;
            if (closesAt < block.timestamp + 1 hours) closesAt = block.timestamp + 1 hours;
        }
        require(!onlyIfLeading || patron == msg.sender, "would not lead");
        given[msg.sender] = total;
        owed[charity] += msg.value;
        emit Gave(msg.sender, total);
    }

    function nameWing(string calldata name) external {
        require(block.timestamp >= closesAt && msg.sender == patron, "not the winner");
        require(bytes(wingName).length == 0 && bytes(name).length > 0 && bytes(name).length <= 64, "bad name");
        wingName = name;
        emit Named(name);
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
