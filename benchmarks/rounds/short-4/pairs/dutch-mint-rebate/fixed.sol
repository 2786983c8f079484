// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract DutchSale {
    uint256 public constant START_PRICE = 1 ether;
    uint256 public constant FLOOR_PRICE = 0.1 ether;
    uint256 public constant DURATION = 6 hours;
    uint256 public constant MAX_UNITS = 500;
    address public immutable treasury;
    uint256 public immutable start;
    uint256 public sold;
    uint256 public clearingPrice;
    bool public proceedsTaken;
    mapping(address => uint256) public units;
    mapping(address => uint256) public paid;

    constructor(address treasury_) {
        treasury = treasury_;
        start = block.timestamp;
    }

    function ended() public view returns (bool) {
        return sold == MAX_UNITS || block.timestamp >= start + DURATION;
    }

    function price() public view returns (uint256) {
        uint256 elapsed = block.timestamp - start;
        if (elapsed >= DURATION) return FLOOR_PRICE;
        return START_PRICE - (START_PRICE - FLOOR_PRICE) * elapsed / DURATION;
    }

    function buy(uint256 count) external payable {
        require(!ended() && count > 0 && sold + count <= MAX_UNITS, "unavailable");
        clearingPrice = price();
        require(msg.value >= clearingPrice * count, "underpaid");
        sold += count;
        units[msg.sender] += count;
        paid[msg.sender] += msg.value;
    }

    function claimRebate() external {
        require(ended(), "sale running");
        uint256 rebate = paid[msg.sender] - units[msg.sender] * clearingPrice;
        paid[msg.sender] -= rebate;
        (bool ok,) = msg.sender.call{value: rebate}("");
        require(ok, "send failed");
    }

    function withdrawProceeds() external {
        require(ended() && !proceedsTaken, "unavailable");
        proceedsTaken = true;
        uint256 amount = sold * clearingPrice;
        (bool ok,) = treasury.call{value: amount}("");
        require(ok, "send failed");
    }
}
