// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// English auction for a patron title. The winner loses the bid to the seller on purpose;
// each outbid bidder gains a 2% bonus, funded out of the next bid's minimum 10% raise.
// Leaders may raise their own bid too; the seller's net proceeds still grow with every bid.
contract SoftClosePatronAuction {
    address public immutable seller;
    uint256 public immutable reserve;
    uint256 public endsAt;
    address public leader;
    uint256 public topBid;
    uint256 public bonusesPaid;
    address public patron;
    bool public settled;
    mapping(address => uint256) public credit;

    constructor(uint256 reserve_) {
        require(reserve_ >= 1000, "reserve too low");
        seller = msg.sender;
        reserve = reserve_;
        endsAt = block.timestamp + 3 days;
    }

    function bid() external payable {
        require(block.timestamp < endsAt, "ended");
        require(msg.value >= reserve && msg.value >= topBid + topBid / 10, "too low");
        if (leader != address(0)) {
            uint256 bonus = topBid / 50;
            bonusesPaid += bonus;
            credit[leader] += topBid + bonus;
        }
        leader = msg.sender;
        topBid = msg.value;
        if (endsAt < block.timestamp + 15 minutes) endsAt = block.timestamp + 15 minutes;
    }

    function settle() external {
        require(block.timestamp >= endsAt && !settled, "cannot settle");
        settled = true;
        patron = leader;
        credit[seller] += topBid - bonusesPaid;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
