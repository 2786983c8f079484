// SPDX-License-Identifier: MIT
// Fan keys on a linear bonding curve. Early buyers gain when later buyers arrive,
// late buyers lose when others sell, and the artist takes 5% of each sale. All intended.

pragma solidity ^0.8.20;

contract FanKeyCurve {
    uint256 public constant STEP = 0.0001 ether;
    address public immutable artist;
    uint256 public supply;
    mapping(address => uint256) public keys;
    mapping(address => uint256) public owed;

    event Trade(address indexed fan, bool bought, uint256 count, uint256 value);

    constructor() { artist = msg.sender; }

    function reserveAt(uint256 n) public pure returns (uint256) {
        return STEP * n * (n + 1) / 2;
    }

    function buy(uint256 count, uint256 deadline) external payable {
        require(count > 0 && block.timestamp <= deadline, "bad order");
        uint256 cost = reserveAt(supply + count) - reserveAt(supply);
        require(cost <= msg.value, "price moved");
        supply += count;
        keys[msg.sender] += count;
        owed[msg.sender] += msg.value - cost;
        emit Trade(msg.sender, true, count, cost);
    }

    function sell(uint256 count, uint256 minOut, uint256 deadline) external {
        require(count > 0 && count <= keys[msg.sender] && block.timestamp <= deadline, "bad order");
        uint256 gross = reserveAt(supply) - reserveAt(supply - count);
        uint256 fee = gross / 20;
        require(gross - fee >= minOut, "price moved");
        supply -= count;
        keys[msg.sender] -= count;
        owed[artist] += fee;
        owed[msg.sender] += gross - fee;
        emit Trade(msg.sender, false, count, gross);
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
