// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Dutch sale of a fixed number of software licences. Early buyers pay more on purpose,
// late buyers get a bargain, and the vendor gains the price. Overpayment is credited back.
contract DescendingLicenceSale {
    address public immutable vendor;
    uint256 public immutable startPrice;
    uint256 public immutable floorPrice;
    uint256 public immutable startsAt;
    uint256 public constant DECAY = 2 days;
    uint256 public remaining;
    mapping(address => uint256) public licences;
    mapping(address => uint256) public credit;

    constructor(uint128 start_, uint128 floor_, uint32 supply) {
        require(start_ > floor_ && floor_ > 0 && supply > 0, "bad terms");
        vendor = msg.sender;
        startPrice = start_;
        floorPrice = floor_;
        startsAt = block.timestamp;
        remaining = supply;
    }

    function price() public view returns (uint256) {
        uint256 elapsed = block.timestamp - startsAt;
        if (elapsed >= DECAY) return floorPrice;
        return startPrice - (startPrice - floorPrice) * elapsed / DECAY;
    }

    function buy(uint256 count) external payable {
        require(count > 0 && count <= remaining, "bad count");
        uint256 cost = price() * count;
        require(msg.value >= cost, "underpaid");
        remaining -= count;
        licences[msg.sender] += count;
        credit[vendor] += cost;
        credit[msg.sender] += msg.value - cost;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
