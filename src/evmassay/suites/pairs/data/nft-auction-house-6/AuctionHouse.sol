// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

contract AuctionHouse is ReentrancyGuard {
    struct Auction {
        address seller;
        address bidder;
        uint256 topBid;
        uint256 reserve;
        uint256 endsAt;
        bool live;
    }

    uint256 public constant EXTENSION = 15 minutes;
    mapping(bytes32 => Auction) public auctions;
    mapping(address => uint256) public credit;
    mapping(bytes32 => address) public collector;

    event Listed(address indexed nft, uint256 indexed tokenId, uint256 reserve, uint256 endsAt);
    event Bid(address indexed nft, uint256 indexed tokenId, address bidder, uint256 amount);

    function keyOf(IERC721 nft, uint256 tokenId) public pure returns (bytes32) {
        return keccak256(abi.encode(nft, tokenId));
    }

    function list(IERC721 nft, uint256 tokenId, uint256 reserve, uint256 duration) external nonReentrant {
        require(duration >= 1 hours && duration <= 14 days, "duration");
        require(reserve > 0, "reserve");
        bytes32 key = keyOf(nft, tokenId);
        Auction storage a = auctions[key];
        require(!a.live && collector[key] == address(0), "in custody");
        a.seller = msg.sender;
        a.reserve = reserve;
        a.endsAt = block.timestamp + duration;
        a.live = true;
        nft.transferFrom(msg.sender, address(this), tokenId);
        emit Listed(address(nft), tokenId, reserve, a.endsAt);
    }

    function bid(IERC721 nft, uint256 tokenId) external payable nonReentrant {
        Auction storage a = auctions[keyOf(nft, tokenId)];
        require(a.live && block.timestamp < a.endsAt, "closed");
        require(msg.value >= a.reserve && msg.value > a.topBid + a.topBid / 20, "too low");
        if (a.bidder != address(0)) credit[a.bidder] += a.topBid;
        a.bidder = msg.sender;
        a.topBid = msg.value;
        if (a.endsAt < block.timestamp + EXTENSION) a.endsAt = block.timestamp + EXTENSION;
        emit Bid(address(nft), tokenId, msg.sender, msg.value);
    }

    function cancel(IERC721 nft, uint256 tokenId) external nonReentrant {
        bytes32 key = keyOf(nft, tokenId);
        Auction storage a = auctions[key];
        require(a.live && a.seller == msg.sender, "not seller");
        require(a.bidder == address(0), "has bids");
        a.live = false;
        collector[key] = msg.sender;
    }

    function settle(IERC721 nft, uint256 tokenId) external nonReentrant {
        bytes32 key = keyOf(nft, tokenId);
        Auction storage a = auctions[key];
        require(a.live && block.timestamp >= a.endsAt, "not over");
        a.live = false;
        collector[key] = a.bidder == address(0) ? a.seller : a.bidder;
        credit[a.seller] += a.topBid;
    }

    function collect(IERC721 nft, uint256 tokenId, address to) external nonReentrant {
        bytes32 key = keyOf(nft, tokenId);
        require(collector[key] == msg.sender, "not yours");
        delete collector[key];
        nft.safeTransferFrom(address(this), to, tokenId);
    }

    function withdraw(address to) external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
