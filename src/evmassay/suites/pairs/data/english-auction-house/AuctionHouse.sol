// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

/// @notice Ascending ETH auctions for one collection, with soft close.
contract AuctionHouse {
    struct Auction {
        address seller;
        uint64 endTime;
        bool closed;
        uint256 tokenId;
        uint256 reserve;
        address bidder;
        uint256 bid;
    }

    uint256 public constant EXTENSION = 10 minutes;
    uint256 public constant INCREMENT_BPS = 500;

    IERC721 public immutable collection;
    uint256 public auctionCount;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Bid(uint256 indexed id, address indexed bidder, uint256 amount);
    event Closed(uint256 indexed id, address indexed recipient);

    constructor(IERC721 collection_) {
        collection = collection_;
    }

    function list(uint256 tokenId, uint256 reserve, uint256 duration) external nonReentrant returns (uint256 id) {
        require(reserve >= 1 gwei && duration >= 1 hours && duration <= 30 days, "terms");
        id = ++auctionCount;
        auctions[id] = Auction(msg.sender, uint64(block.timestamp + duration), false, tokenId, reserve, address(0), 0);
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function bid(uint256 id) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(block.timestamp < a.endTime, "ended");
        require(msg.value >= a.reserve, "reserve");
        require(msg.value >= a.bid + a.bid * INCREMENT_BPS / 10000, "increment");
        if (a.bidder != address(0)) credit[a.bidder] += a.bid;
        a.bidder = msg.sender;
        a.bid = msg.value;
        if (a.endTime - block.timestamp < EXTENSION) a.endTime = uint64(block.timestamp + EXTENSION);
        emit Bid(id, msg.sender, msg.value);
    }

    function cancel(uint256 id) external nonReentrant {
        Auction storage a = auctions[id];
        require(msg.sender == a.seller, "seller");
        require(!a.closed && a.bidder == address(0), "state");
        a.closed = true;
        collection.transferFrom(address(this), a.seller, a.tokenId);
        emit Closed(id, a.seller);
    }

    function settle(uint256 id) external nonReentrant {
        Auction storage a = auctions[id];
        require(!a.closed && a.bidder != address(0), "state");
        require(block.timestamp >= a.endTime, "running");
        a.closed = true;
        credit[a.seller] += a.bid;
        collection.transferFrom(address(this), a.bidder, a.tokenId);
        emit Closed(id, a.bidder);
    }

    function withdraw(address payable to) external nonReentrant {
        require(to != address(0), "recipient");
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }
}
