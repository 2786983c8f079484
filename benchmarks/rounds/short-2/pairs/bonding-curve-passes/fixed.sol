// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract BondingCurvePasses {
    uint256 public constant BASE = 0.01 ether;
    uint256 public constant STEP = 0.001 ether;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    event Trade(address indexed trader, bool isBuy, uint256 count, uint256 value);

    function priceAt(uint256 position) public pure returns (uint256) {
        return BASE + STEP * position;
    }

    function cost(uint256 from, uint256 count) public pure returns (uint256) {
        return ((priceAt(from) + priceAt(from + count - 1)) * count) / 2;
    }

    function buy(uint256 count) external payable {
        require(count > 0, "count");
        uint256 value = cost(totalSupply, count);
        require(msg.value >= value, "value");
        totalSupply += count;
        balanceOf[msg.sender] += count;
        emit Trade(msg.sender, true, count, value);
        if (msg.value > value) _send(msg.sender, msg.value - value);
    }

    function sell(uint256 count, uint256 minValue) external {
        require(count > 0, "count");
        uint256 value = cost(totalSupply - count, count);
        require(value >= minValue, "slippage");
        balanceOf[msg.sender] -= count;
        totalSupply -= count;
        emit Trade(msg.sender, false, count, value);
        _send(msg.sender, value);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }
}
