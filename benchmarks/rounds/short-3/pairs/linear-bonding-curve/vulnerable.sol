// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract LinearCurve {
    IERC20 public immutable reserve;
    address public immutable creator = msg.sender;
    uint256 public immutable basePrice;
    uint256 public immutable slope;
    uint256 public supply;
    uint256 public fees;
    mapping(address => uint256) public balanceOf;

    constructor(IERC20 r, uint256 b, uint256 s) { reserve = r; basePrice = b; slope = s; }

    function segment(uint256 from, uint256 units) public view returns (uint256) {
        return units * basePrice + slope * (units * from + units * (units + 1) / 2);
    }

    function buy(uint256 units, uint256 maxCost) external {
        uint256 cost = segment(supply, units);
        uint256 fee = cost / 100;
        require(cost + fee <= maxCost, "slippage");
        supply += units;
        balanceOf[msg.sender] += units;
        fees += fee;
        require(reserve.transferFrom(msg.sender, address(this), cost + fee), "transfer");
    }

    function sell(uint256 units, uint256 minOut) external {
        balanceOf[msg.sender] -= units;
        uint256 value = segment(supply, units);
        supply -= units;
        uint256 fee = value / 100;
        require(value - fee >= minOut, "slippage");
        fees += fee;
        require(reserve.transfer(msg.sender, value - fee), "transfer");
    }

    function collectFees() external {
        uint256 amount = fees;
        fees = 0;
        require(reserve.transfer(creator, amount), "transfer");
    }
}
