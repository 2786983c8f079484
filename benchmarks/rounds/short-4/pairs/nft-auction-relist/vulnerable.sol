// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract AuctionHouse {
    struct Auction { address seller; uint256 reserve; uint256 end; address bidder; uint256 bid; bool live; }

    IERC721 public immutable collection;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public credit;

    constructor(IERC721 collection_) {
        collection = collection_;
    }

    function list(uint256 tokenId, uint256 reserve, uint256 duration) external {
        require(reserve > 0 && duration >= 1 hours && duration <= 14 days, "bad terms");
        Auction storage a = auctions[tokenId];
        require(!a.live, "already listed");
        a.seller = msg.sender;
        a.reserve = reserve;
        a.end = block.timestamp + duration;
        a.live = true;
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function bid(uint256 tokenId) external payable {
        Auction storage a = auctions[tokenId];
        require(a.live && block.timestamp < a.end, "not running");
        require(msg.value >= a.reserve && msg.value > a.bid + a.bid / 20, "bid too low");
        if (a.bidder != address(0)) credit[a.bidder] += a.bid;
        a.bidder = msg.sender;
        a.bid = msg.value;
        if (a.end < block.timestamp + 10 minutes) a.end = block.timestamp + 10 minutes;
    }

    function settle(uint256 tokenId) external {
        Auction storage a = auctions[tokenId];
        require(a.live && block.timestamp >= a.end, "not over");
        a.live = false;
        credit[a.seller] += a.bid;
        collection.transferFrom(address(this), a.bidder == address(0) ? a.seller : a.bidder, tokenId);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
