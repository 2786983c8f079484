// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Fan passes on a linear bonding curve. Early buyers gain when later buyers arrive, late buyers
// lose when others sell, and the creator gains a 5% fee on both sides of the market.
contract FanPassBondingCurve {
    uint256 public constant BASE = 0.001 ether;
    uint256 public constant SLOPE = 0.0001 ether;
    address public immutable creator = msg.sender;
    uint256 public supply;
    mapping(address => uint256) public passes;
    mapping(address => uint256) public credit;

    event Traded(address indexed fan, bool bought, uint256 count, uint256 value);

    function reserveAt(uint256 n) public pure returns (uint256) {
        return BASE * n + SLOPE * n * (n + 1) / 2;
    }

    // msg.value is the buyer's price limit; any excess is credited back.
    function buy(uint256 count, uint256 deadline) external payable {
        require(count > 0 && block.timestamp <= deadline, "bad order");
        uint256 cost = reserveAt(supply + count) - reserveAt(supply);
        uint256 fee = cost / 20;
        require(msg.value >= cost + fee, "price moved");
        supply += count;
        passes[msg.sender] += count;
        credit[creator] += fee;
        credit[msg.sender] += msg.value - cost - fee;
        emit Traded(msg.sender, true, count, cost);
    }

    function sell(uint256 count, uint256 minOut, uint256 deadline) external {
        require(count > 0 && count <= passes[msg.sender] && block.timestamp <= deadline, "bad order");
        uint256 gross = reserveAt(supply) - reserveAt(supply - count);
        uint256 fee = gross / 20;
        require(gross - fee >= minOut, "price moved");
        supply -= count;
        passes[msg.sender] -= count;
        credit[creator] += fee;
        credit[msg.sender] += gross - fee;
        emit Traded(msg.sender, false, count, gross);
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
