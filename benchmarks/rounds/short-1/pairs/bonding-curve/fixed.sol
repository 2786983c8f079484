// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract BondingCurve {
    uint256 public constant BASE = 1e15;
    uint256 public constant SLOPE = 2e12;
    IERC20 public immutable reserveToken;
    uint256 public supply;
    mapping(address => uint256) public unitsOf;

    event Trade(address indexed trader, bool isBuy, uint256 units, uint256 value);

    constructor(IERC20 reserveToken_) {
        reserveToken = reserveToken_;
    }

    function price() public view returns (uint256) {
        return BASE + SLOPE * supply;
    }

    function buy(uint256 units, uint256 maxCost) external returns (uint256 cost) {
        cost = _area(supply + units) - _area(supply);
        require(units > 0 && cost <= maxCost, "slippage");
        supply += units;
        unitsOf[msg.sender] += units;
        require(reserveToken.transferFrom(msg.sender, address(this), cost), "transfer");
        emit Trade(msg.sender, true, units, cost);
    }

    function sell(uint256 units, uint256 minValue) external returns (uint256 value) {
        value = _area(supply) - _area(supply - units);
        require(units > 0 && value >= minValue, "slippage");
        unitsOf[msg.sender] -= units;
        supply -= units;
        require(reserveToken.transfer(msg.sender, value), "transfer");
        emit Trade(msg.sender, false, units, value);
    }

    function _area(uint256 units) internal pure returns (uint256) {
        return BASE * units + SLOPE * units * units / 2;
    }
}
