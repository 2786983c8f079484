// SPDX-License-Identifier: MIT
// A collectible crown that anyone can take by paying 20% more than the last price.
// The ousted holder gains 15%, the maker 5%; the last holder of a season keeps only the title.

pragma solidity ^0.8.20;

contract RisingPriceCrown {
    uint256 public constant OPENING = 0.01 ether;
    address public immutable maker;
    address public wearer;
    uint256 public lastPaid;
    uint256 public crownedAt;
    address[] public champions;
    mapping(address => uint256) public owed;

    constructor() { maker = msg.sender; }

    function price() public view returns (uint256) {
        return wearer == address(0) ? OPENING : lastPaid * 120 / 100;
    }

    function take(uint256 season) external payable {
        require(season == champions.length && msg.value == price(), "terms changed");
        require(wearer == address(0) || block.timestamp < crownedAt + 14 days, "season over");
        uint256 payout = lastPaid * 115 / 100;
        owed[wearer] += payout;
        owed[maker] += msg.value - payout;
        wearer = msg.sender;
        lastPaid = msg.value;
        crownedAt = block.timestamp;
    }

    function endSeason() external {
        require(wearer != address(0) && block.timestamp >= crownedAt + 14 days, "still running");
        champions.push(wearer);
        wearer = address(0);
        lastPaid = 0;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
