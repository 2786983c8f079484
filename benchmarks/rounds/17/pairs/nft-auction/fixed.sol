// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC721 {
    function ownerOf(uint256 tokenId) external view returns (address);
    function transferFrom(address from, address to, uint256 tokenId) external;
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// English auctions for any ERC-721. Sellers may accept early or cancel while bidding is open.
contract AuctionHouse is ReentrancyGuard {
    struct Auction {
        address seller;
        IERC721 collection;
        uint256 tokenId;
        uint256 reserve;
        uint256 endsAt;
        address bidder;
        uint256 bid;
        bool sold;
    }

    uint256 public constant EXTENSION = 10 minutes;
    uint256 public auctionCount;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public credit;

    event Created(uint256 indexed id, address indexed seller);
    event BidPlaced(uint256 indexed id, address indexed bidder, uint256 amount);
    event Sold(uint256 indexed id, address indexed buyer, uint256 amount);

    function create(IERC721 collection, uint256 tokenId, uint256 reserve, uint256 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(reserve > 0 && duration >= 1 hours && duration <= 14 days, "bad terms");
        collection.transferFrom(msg.sender, address(this), tokenId);
        id = ++auctionCount;
        auctions[id] = Auction(msg.sender, collection, tokenId, reserve, block.timestamp + duration, address(0), 0, false);
        emit Created(id, msg.sender);
    }

    function placeBid(uint256 id) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(!a.sold && block.timestamp < a.endsAt, "closed");
        require(msg.value >= a.reserve && msg.value > a.bid + a.bid / 20, "too low");
        if (a.bidder != address(0)) credit[a.bidder] += a.bid;
        a.bidder = msg.sender;
        a.bid = msg.value;
        if (a.endsAt < block.timestamp + EXTENSION) a.endsAt = block.timestamp + EXTENSION;
        emit BidPlaced(id, msg.sender, msg.value);
    }

    function acceptBid(uint256 id) external {
        require(msg.sender == auctions[id].seller, "not seller");
        _sell(id);
    }

    function settle(uint256 id) external {
        require(block.timestamp >= auctions[id].endsAt, "running");
        _sell(id);
    }

    function cancel(uint256 id) external nonReentrant {
        Auction memory a = auctions[id];
        require(msg.sender == a.seller && !a.sold, "not allowed");
        require(a.bidder == address(0) || block.timestamp < a.endsAt, "won");
        delete auctions[id];
        if (a.bidder != address(0)) _refund(a.bidder, a.bid);
        a.collection.transferFrom(address(this), a.seller, a.tokenId);
    }

    function collect(uint256 id, address to) external nonReentrant {
        Auction memory a = auctions[id];
        require(a.sold && msg.sender == a.bidder, "not buyer");
        delete auctions[id];
        a.collection.transferFrom(address(this), to, a.tokenId);
    }

    function withdraw(address to) external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }

    function _sell(uint256 id) private {
        Auction storage a = auctions[id];
        require(!a.sold && a.bidder != address(0), "no open bid");
        a.sold = true;
        credit[a.seller] += a.bid;
        emit Sold(id, a.bidder, a.bid);
    }

    function _refund(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount, gas: 100_000}("");
        if (!ok) credit[to] += amount;
    }
}
