// SPDX-License-Identifier: MIT
// Road passes priced by demand: each pass sold for a day raises that day's toll.
// Later drivers pay more, and a driver who hands a pass back gets only half of what they paid.

pragma solidity ^0.8.20;

contract ExpressLaneCongestionToll {
    uint256 public constant CAPACITY = 500;
    address public immutable authority;
    uint256 public immutable baseToll;
    mapping(uint256 => uint256) public sold;
    mapping(uint256 => uint256) public takings;
    mapping(uint256 => mapping(address => uint256)) public paid;
    mapping(address => uint256) public owed;

    constructor(uint256 base) {
        require(base > 1, "bad toll");
        authority = msg.sender; baseToll = base;
    }

    function today() public view returns (uint256) { return block.timestamp / 1 days; }

    function buy(uint256 day, uint256 maxToll) external payable {
        require(day > today() && day <= today() + 30, "not on sale");
        require(sold[day] < CAPACITY && paid[day][msg.sender] == 0, "unavailable");
        uint256 toll = baseToll + baseToll * sold[day] / 50;
        require(toll <= maxToll && toll <= msg.value, "toll too high");
        sold[day]++;
        paid[day][msg.sender] = toll;
        takings[day] += toll;
        owed[msg.sender] += msg.value - toll;
    }

    function handBack(uint256 day) external {
        uint256 toll = paid[day][msg.sender];
        require(toll > 0 && day > today() + 1, "not refundable");
        delete paid[day][msg.sender];
        sold[day]--;
        takings[day] -= toll / 2;
        owed[msg.sender] += toll / 2;
    }

    function closeDay(uint256 day) external {
        require(day < today(), "not over");
        owed[authority] += takings[day];
        delete takings[day];
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
