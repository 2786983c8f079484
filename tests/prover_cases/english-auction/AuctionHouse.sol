// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

contract AuctionHouse {
    struct Auction {
        address seller;
        address bidder;
        uint256 tokenId;
        uint256 reserve;
        uint256 bid;
        uint256 endsAt;
        bool delivered;
        bool paid;
    }

    IERC721 public immutable nft;
    Auction[] public auctions;
    mapping(address => uint256) public credit;

    constructor(IERC721 nft_) {
        nft = nft_;
    }

    function create(uint256 tokenId, uint256 reserve) external returns (uint256 id) {
        require(reserve > 0, "no reserve");
        nft.transferFrom(msg.sender, address(this), tokenId);
        id = auctions.length;
        auctions.push(Auction(msg.sender, address(0), tokenId, reserve, 0, block.timestamp + 3 days, false, false));
    }

    function placeBid(uint256 id) external payable {
        Auction storage a = auctions[id];
        require(block.timestamp < a.endsAt, "ended");
        require(msg.value >= a.reserve && msg.value > a.bid, "bid too low");
        credit[a.bidder] += a.bid;
        a.bidder = msg.sender;
        a.bid = msg.value;
    }

    function claimLot(uint256 id) external {
        Auction storage a = auctions[id];
        require(block.timestamp >= a.endsAt && msg.sender == a.bidder && !a.delivered, "cannot claim");
        a.delivered = true;
        nft.transferFrom(address(this), a.bidder, a.tokenId);
    }

    function reclaim(uint256 id) external {
        Auction storage a = auctions[id];
        require(block.timestamp >= a.endsAt && msg.sender == a.seller && !a.delivered, "cannot reclaim");
        require(a.bid <= a.reserve, "lot was sold");
        a.delivered = true;
        nft.transferFrom(address(this), a.seller, a.tokenId);
    }

    function collect(uint256 id) external {
        Auction storage a = auctions[id];
        require(block.timestamp >= a.endsAt && msg.sender == a.seller && !a.paid, "cannot collect");
        a.paid = true;
        _pay(a.seller, a.bid);
    }

    function withdrawCredit() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _pay(msg.sender, amount);
    }

    function _pay(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "ether transfer failed");
    }
}
