// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC721 {
    function ownerOf(uint256 tokenId) external view returns (address);
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract AuctionHouse {
    struct Auction {
        address seller;
        IERC721 collection;
        uint256 tokenId;
        uint256 reserve;
        uint256 endsAt;
        address leader;
        uint256 topBid;
        bool settled;
    }

    uint256 public constant EXTENSION = 15 minutes;
    uint256 public constant INCREMENT_BPS = 500;
    uint256 public constant FEE_BPS = 200;

    address public immutable feeRecipient;
    uint256 public auctionCount;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public credits;

    event Listed(uint256 indexed id, address indexed seller, IERC721 collection, uint256 tokenId);
    event BidPlaced(uint256 indexed id, address indexed bidder, uint256 amount);
    event Settled(uint256 indexed id, address indexed winner, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(address feeRecipient_) {
        feeRecipient = feeRecipient_;
    }

    function list(IERC721 collection, uint256 tokenId, uint256 reserve, uint256 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(reserve >= 0.001 ether, "reserve too low");
        require(duration >= 1 hours && duration <= 14 days, "bad duration");
        id = ++auctionCount;
        auctions[id] = Auction(msg.sender, collection, tokenId, reserve, block.timestamp + duration, address(0), 0, false);
        collection.transferFrom(msg.sender, address(this), tokenId);
        emit Listed(id, msg.sender, collection, tokenId);
    }

    function minimumBid(uint256 id) public view returns (uint256) {
        Auction storage a = auctions[id];
        return a.leader == address(0) ? a.reserve : a.topBid + a.topBid * INCREMENT_BPS / 10_000;
    }

    function bid(uint256 id) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(block.timestamp < a.endsAt, "ended");
        require(msg.value >= minimumBid(id), "bid too low");
        (address previous, uint256 previousBid) = (a.leader, a.topBid);
        a.leader = msg.sender;
        a.topBid = msg.value;
        if (a.endsAt < block.timestamp + EXTENSION) a.endsAt = block.timestamp + EXTENSION;
        if (previous != address(0)) _pay(previous, previousBid);
        emit BidPlaced(id, msg.sender, msg.value);
    }

    function cancel(uint256 id) external nonReentrant {
        Auction memory a = auctions[id];
        require(a.seller == msg.sender, "not seller");
        require(a.leader == address(0), "has bids");
        delete auctions[id];
        a.collection.transferFrom(address(this), a.seller, a.tokenId);
    }

    function settle(uint256 id) external nonReentrant {
        Auction storage a = auctions[id];
        require(a.leader != address(0) && block.timestamp >= a.endsAt, "not finished");
        require(!a.settled, "settled");
        a.settled = true;
        uint256 fee = a.topBid * FEE_BPS / 10_000;
        credits[feeRecipient] += fee;
        credits[a.seller] += a.topBid - fee;
        a.collection.transferFrom(address(this), a.leader, a.tokenId);
        emit Settled(id, a.leader, a.topBid);
    }

    function withdraw(address to) external nonReentrant {
        require(to != address(0), "zero address");
        uint256 amount = credits[msg.sender];
        credits[msg.sender] = 0;
        _pay(to, amount);
    }

    function _pay(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
