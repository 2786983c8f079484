// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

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

/// @notice Reserve auctions for a single collection, with an optional instant purchase price.
contract AuctionHouse is ReentrancyGuard {
    struct Auction {
        address seller;
        uint256 tokenId;
        uint256 reserve;
        uint256 buyNowPrice;
        uint256 end;
        address bidder;
        uint256 bid;
    }

    uint256 public constant FEE_BPS = 250;
    uint256 public constant EXTENSION = 15 minutes;
    IERC721 public immutable collection;
    address public immutable treasury;

    uint256 public nextId;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public credits;

    event Sold(uint256 indexed id, address indexed buyer, uint256 price);

    constructor(IERC721 collection_, address treasury_) {
        collection = collection_;
        treasury = treasury_;
    }

    function create(uint256 tokenId, uint256 reserve, uint256 buyNowPrice, uint256 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(reserve > 0 && (buyNowPrice == 0 || buyNowPrice > reserve), "bad prices");
        require(duration >= 1 hours && duration <= 14 days, "bad duration");
        id = ++nextId;
        auctions[id] = Auction(msg.sender, tokenId, reserve, buyNowPrice, block.timestamp + duration, address(0), 0);
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function placeBid(uint256 id) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(block.timestamp < a.end, "not live");
        require(msg.value >= a.reserve && msg.value > a.bid + a.bid / 20, "bid too low");
        if (a.bidder != address(0)) credits[a.bidder] += a.bid;
        a.bidder = msg.sender;
        a.bid = msg.value;
        if (a.end - block.timestamp < EXTENSION) a.end = block.timestamp + EXTENSION;
    }

    function buyNow(uint256 id) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(block.timestamp < a.end, "not live");
        require(a.buyNowPrice > a.bid && msg.value == a.buyNowPrice, "bad price");
        if (a.bidder != address(0)) credits[a.bidder] += a.bid;
        a.bidder = msg.sender;
        a.bid = msg.value;
        _close(id);
    }

    function settle(uint256 id) external nonReentrant {
        Auction storage a = auctions[id];
        require(a.bidder != address(0) && block.timestamp >= a.end, "not settleable");
        _close(id);
    }

    function cancel(uint256 id) external nonReentrant {
        Auction memory a = auctions[id];
        require(msg.sender == a.seller && a.bidder == address(0), "cannot cancel");
        delete auctions[id];
        collection.transferFrom(address(this), a.seller, a.tokenId);
    }

    function withdraw(address payable to) external nonReentrant {
        uint256 amount = credits[msg.sender];
        credits[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }

    function _close(uint256 id) internal {
        Auction memory a = auctions[id];
        delete auctions[id];
        uint256 fee = a.bid * FEE_BPS / 10_000;
        credits[treasury] += fee;
        credits[a.seller] += a.bid - fee;
        collection.transferFrom(address(this), a.bidder, a.tokenId);
        emit Sold(id, a.bidder, a.bid);
    }
}
