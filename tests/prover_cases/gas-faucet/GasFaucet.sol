// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// Donations are given away to anyone: one drip an hour in all, one a day for each address.
contract GasFaucet {
    uint256 public constant DRIP = 0.05 ether;
    address public immutable steward = msg.sender;
    uint256 public nextDrip;
    bool public paused;
    mapping(address => uint256) public nextFor;
    event Donated(address indexed donor, uint256 amount);
    event Dripped(address indexed to);

    function donate() external payable {
        emit Donated(msg.sender, msg.value);
    }

    function drip() external {
        require(!paused && address(this).balance >= DRIP, "dry");
        require(block.timestamp >= nextDrip && block.timestamp >= nextFor[msg.sender], "too soon");
        nextDrip = block.timestamp + 1 hours;
        nextFor[msg.sender] = block.timestamp + 1 days;
        emit Dripped(msg.sender);
        _pay(msg.sender, DRIP);
    }

    function setPaused(bool value) external {
        require(msg.sender == steward, "not steward");
        paused = value;
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
