// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// Sells shares at a price that rises with their number, and buys them back along the same line.
/// It looks like theft when an early buyer sells to a late one, but that is the going price.
contract BondingCurve {
    uint256 public constant STEP = 0.01 ether;

    uint256 public supply;
    mapping(address => uint256) public shares;

    function cost(uint256 count) public view returns (uint256) {
        return reserveFor(supply + count) - reserveFor(supply);
    }

    /// What is sent is the most that the buyer will pay. The rest goes back.
    function buy(uint256 count) external payable {
        uint256 price = cost(count);
        require(msg.value >= price, "too dear");
        supply += count;
        shares[msg.sender] += count;
        pay(msg.value - price);
    }

    function sell(uint256 count, uint256 least) external {
        uint256 price = reserveFor(supply) - reserveFor(supply - count);
        require(price >= least, "too cheap");
        supply -= count;
        shares[msg.sender] -= count;
        pay(price);
    }

    function reserveFor(uint256 count) private pure returns (uint256) {
        return STEP * count * (count + 1) / 2;
    }

    function pay(uint256 amount) private {
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }
}
