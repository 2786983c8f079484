// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract AuctionHouse {
    struct Auction {
        address seller;
        IERC721 collection;
        uint256 tokenId;
        uint256 reserve;
        uint256 endsAt;
        address bidder;
        uint256 highBid;
        bool settled;
    }

    uint256 public constant EXTENSION = 10 minutes;
    uint256 public nextId;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public credit;

    event BidPlaced(uint256 indexed id, address indexed bidder, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    function create(IERC721 collection, uint256 tokenId, uint256 reserve, uint256 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(reserve != 0 && duration >= 1 hours && duration <= 14 days, "bad terms");
        collection.transferFrom(msg.sender, address(this), tokenId);
        id = nextId++;
        auctions[id] = Auction(msg.sender, collection, tokenId, reserve, block.timestamp + duration, address(0), 0, false);
    }

    function bid(uint256 id) external payable nonReentrant {
        _bid(id, msg.value);
    }

    function bidMany(uint256[] calldata ids, uint256[] calldata amounts) external payable nonReentrant {
        require(ids.length == amounts.length && ids.length != 0, "bad batch");
        uint256 total;
        for (uint256 i; i < ids.length; ++i) {
            require(total + amounts[i] <= msg.value, "underpaid");
            _bid(ids[i], amounts[i]);
            total += amounts[i];
        }
        if (msg.value > total) credit[msg.sender] += msg.value - total;
    }

    function settle(uint256 id) external nonReentrant {
        Auction storage a = auctions[id];
        require(a.seller != address(0) && !a.settled, "not active");
        require(block.timestamp >= a.endsAt, "not ended");
        a.settled = true;
        credit[a.seller] += a.highBid;
        a.collection.transferFrom(address(this), a.bidder == address(0) ? a.seller : a.bidder, a.tokenId);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }

    function _bid(uint256 id, uint256 amount) internal {
        Auction storage a = auctions[id];
        require(block.timestamp < a.endsAt, "ended");
        require(msg.sender != a.seller, "seller cannot bid");
        require(amount >= a.reserve && amount > a.highBid + a.highBid / 20, "bid too low");
        if (a.bidder != address(0)) credit[a.bidder] += a.highBid;
        a.bidder = msg.sender;
        a.highBid = amount;
        if (a.endsAt < block.timestamp + EXTENSION) a.endsAt = block.timestamp + EXTENSION;
        emit BidPlaced(id, msg.sender, amount);
    }
}
