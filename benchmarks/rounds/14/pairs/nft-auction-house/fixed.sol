// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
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

/// @title Reserve auctions with anti-sniping and an optional instant price
contract AuctionHouse is ReentrancyGuard {
    struct Auction {
        address seller;
        address bidder;
        uint256 tokenId;
        uint256 reserve;
        uint256 instantPrice;
        uint256 bid;
        uint256 endsAt;
    }

    uint256 public constant FEE_BPS = 250;
    uint256 public constant MIN_INCREMENT_BPS = 500;
    uint256 public constant EXTENSION = 15 minutes;

    IERC721 public immutable collection;
    address public immutable treasury;

    uint256 public auctionCount;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public credits;

    event Listed(uint256 indexed id, uint256 indexed tokenId, address seller);
    event BidPlaced(uint256 indexed id, address bidder, uint256 amount);
    event Sold(uint256 indexed id, address buyer, uint256 price);
    event Cancelled(uint256 indexed id);

    constructor(IERC721 collection_, address treasury_) {
        collection = collection_;
        treasury = treasury_;
    }

    function list(uint256 tokenId, uint256 reserve, uint256 instantPrice, uint256 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(reserve >= 1 gwei && (instantPrice == 0 || instantPrice > reserve), "bad prices");
        require(duration >= 1 hours && duration <= 30 days, "bad duration");
        id = ++auctionCount;
        auctions[id] = Auction(msg.sender, address(0), tokenId, reserve, instantPrice, 0, block.timestamp + duration);
        collection.transferFrom(msg.sender, address(this), tokenId);
        emit Listed(id, tokenId, msg.sender);
    }

    function placeBid(uint256 id) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(block.timestamp < a.endsAt, "not live");
        if (a.bidder == address(0)) {
            require(msg.value >= a.reserve, "below reserve");
        } else {
            require(msg.value >= a.bid + a.bid * MIN_INCREMENT_BPS / 10_000, "bid too low");
            credits[a.bidder] += a.bid;
        }
        a.bidder = msg.sender;
        a.bid = msg.value;
        if (a.endsAt - block.timestamp < EXTENSION) a.endsAt = block.timestamp + EXTENSION;
        emit BidPlaced(id, msg.sender, msg.value);
    }

    function buyNow(uint256 id) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(block.timestamp < a.endsAt, "not live");
        require(a.instantPrice > a.bid, "unavailable");
        require(msg.value == a.instantPrice, "wrong price");
        if (a.bidder != address(0)) credits[a.bidder] += a.bid;
        _close(id, msg.sender, msg.value);
    }

    function settle(uint256 id) external nonReentrant {
        Auction storage a = auctions[id];
        require(a.bidder != address(0) && block.timestamp >= a.endsAt, "not settleable");
        _close(id, a.bidder, a.bid);
    }

    function cancel(uint256 id) external nonReentrant {
        Auction memory a = auctions[id];
        require(msg.sender == a.seller, "not seller");
        require(a.bidder == address(0), "has bids");
        delete auctions[id];
        collection.transferFrom(address(this), a.seller, a.tokenId);
        emit Cancelled(id);
    }

    function withdraw(address to) external nonReentrant {
        uint256 amount = credits[msg.sender];
        credits[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }

    function _close(uint256 id, address buyer, uint256 price) private {
        Auction memory a = auctions[id];
        delete auctions[id];
        uint256 fee = price * FEE_BPS / 10_000;
        credits[treasury] += fee;
        credits[a.seller] += price - fee;
        collection.transferFrom(address(this), buyer, a.tokenId);
        emit Sold(id, buyer, price);
    }
}
