// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Bidding-fee auction for an ether prize. Every bid costs a non-refundable fee, which is burned so
// that the house cannot bid for free; the last bidder gains the prize that the house gives away.
// The 12-hour timer makes block stuffing impractical.
contract PayPerBidAuction {
    address public constant BURN = 0x000000000000000000000000000000000000dEaD;
    address public immutable house;
    uint256 public immutable prize;
    uint256 public immutable bidFee;
    uint256 public endsAt;
    uint256 public bids;
    address public lastBidder;
    bool public finished;
    mapping(address => uint256) public credit;

    event Bid(address indexed bidder, uint256 endsAt);

    constructor(uint256 bidFee_) payable {
        require(bidFee_ >= msg.value / 100 && bidFee_ > 0 && bidFee_ < msg.value, "bad terms");
        house = msg.sender;
        prize = msg.value;
        bidFee = bidFee_;
        endsAt = block.timestamp + 2 days;
    }

    function bid(uint256 maxEarlierBids) external payable {
        require(block.timestamp < endsAt && msg.value == bidFee, "bad bid");
        require(bids <= maxEarlierBids && msg.sender != lastBidder, "stale bid");
        bids++;
        lastBidder = msg.sender;
        if (endsAt < block.timestamp + 12 hours) endsAt = block.timestamp + 12 hours;
        emit Bid(msg.sender, endsAt);
    }

    function finish() external {
        require(block.timestamp >= endsAt && !finished, "cannot finish");
        finished = true;
        credit[bids == 0 ? house : lastBidder] += prize;
        (bool ok, ) = BURN.call{value: bids * bidFee}("");
        require(ok, "burn failed");
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
