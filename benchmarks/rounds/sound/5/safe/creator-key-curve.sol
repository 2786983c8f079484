// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Access keys on a linear curve: early buyers gain if others follow, late ones lose if others sell.
/// The creator takes 5% of every trade.
contract CreatorKeyCurve {
    uint256 public constant STEP = 0.001 ether;
    uint256 public constant MAX_SUPPLY = 100_000;
    address public immutable creator = msg.sender;
    uint256 public supply;
    mapping(address => uint256) public keys;
    mapping(address => uint256) public credit;

    event Trade(address indexed trader, bool bought, uint256 count, uint256 value);

    /// The reserve that backs `n` keys.
    function backing(uint256 n) public pure returns (uint256) {
        return (STEP * n * (n + 1)) / 2;
    }

    /// The ETH sent is the buyer's price limit; the change is credited.
    function buy(uint256 count, uint256 deadline) external payable {
        require(block.timestamp <= deadline && count > 0 && count <= MAX_SUPPLY - supply, "bad order");
        uint256 cost = backing(supply + count) - backing(supply);
        uint256 fee = cost / 20;
        require(msg.value >= cost + fee, "slippage");
        supply += count;
        keys[msg.sender] += count;
        credit[creator] += fee;
        credit[msg.sender] += msg.value - cost - fee;
        emit Trade(msg.sender, true, count, cost);
    }

    function sell(uint256 count, uint256 minOut, uint256 deadline) external {
        require(block.timestamp <= deadline && count > 0 && count <= keys[msg.sender], "bad order");
        uint256 value = backing(supply) - backing(supply - count);
        uint256 fee = value / 20;
        require(value - fee >= minOut, "slippage");
        supply -= count;
        keys[msg.sender] -= count;
        credit[creator] += fee;
        credit[msg.sender] += value - fee;
        emit Trade(msg.sender, false, count, value);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
