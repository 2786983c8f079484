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

/// @notice English auctions in ETH for a single collection.
contract AuctionHouse is ReentrancyGuard {
    struct Auction {
        address seller;
        uint64 endTime;
        bool live;
        uint256 reserve;
        address bidder;
        uint256 bid;
    }

    uint256 public constant EXTENSION = 15 minutes;
    uint256 public constant MIN_RAISE_BPS = 500;
    uint256 public constant FEE_BPS = 200;

    IERC721 public immutable collection;
    address public immutable treasury;

    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public credit;

    event Listed(uint256 indexed tokenId, address indexed seller, uint256 reserve, uint256 endTime);
    event BidPlaced(uint256 indexed tokenId, address indexed bidder, uint256 amount);
    event Closed(uint256 indexed tokenId, address indexed recipient, uint256 amount);

    constructor(IERC721 collection_, address treasury_) {
        require(treasury_ != address(0), "zero treasury");
        collection = collection_;
        treasury = treasury_;
    }

    function list(uint256 tokenId, uint256 reserve, uint256 duration) external nonReentrant {
        require(duration >= 1 hours && duration <= 14 days, "bad duration");
        require(reserve >= 0.001 ether, "reserve too low");
        Auction storage a = auctions[tokenId];
        require(!a.live, "already listed");
        a.seller = msg.sender;
        a.reserve = reserve;
        a.endTime = uint64(block.timestamp + duration);
        a.live = true;
        collection.transferFrom(msg.sender, address(this), tokenId);
        emit Listed(tokenId, msg.sender, reserve, a.endTime);
    }

    function placeBid(uint256 tokenId) external payable nonReentrant {
        Auction storage a = auctions[tokenId];
        require(a.live && block.timestamp < a.endTime, "not open");
        require(msg.value >= minimumBid(tokenId), "bid too low");
        if (a.bidder != address(0)) credit[a.bidder] += a.bid;
        a.bidder = msg.sender;
        a.bid = msg.value;
        if (a.endTime < block.timestamp + EXTENSION) a.endTime = uint64(block.timestamp + EXTENSION);
        emit BidPlaced(tokenId, msg.sender, msg.value);
    }

    function cancel(uint256 tokenId) external nonReentrant {
        Auction storage a = auctions[tokenId];
        require(a.live && a.seller == msg.sender, "not seller");
        require(a.bidder == address(0), "has bids");
        _close(tokenId, msg.sender, 0);
    }

    function settle(uint256 tokenId) external nonReentrant {
        Auction memory a = auctions[tokenId];
        require(a.live && block.timestamp >= a.endTime, "not finished");
        if (a.bidder == address(0)) {
            _close(tokenId, a.seller, 0);
            return;
        }
        uint256 fee = (a.bid * FEE_BPS) / 10_000;
        credit[treasury] += fee;
        credit[a.seller] += a.bid - fee;
        _close(tokenId, a.bidder, a.bid);
    }

    function withdraw(address payable to) external nonReentrant {
        require(to != address(0), "zero recipient");
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }

    function minimumBid(uint256 tokenId) public view returns (uint256) {
        Auction storage a = auctions[tokenId];
        return a.bidder == address(0) ? a.reserve : a.bid + (a.bid * MIN_RAISE_BPS) / 10_000;
    }

    function _close(uint256 tokenId, address recipient, uint256 amount) private {
        delete auctions[tokenId];
        collection.transferFrom(address(this), recipient, tokenId);
        emit Closed(tokenId, recipient, amount);
    }
}
