// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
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

contract AuctionHouse is ReentrancyGuard {
    struct Auction {
        address seller;
        IERC721 nft;
        uint256 tokenId;
        uint256 reservePrice;
        uint256 endsAt;
        address leader;
        uint256 topBid;
    }

    uint256 public constant DURATION = 2 days;
    uint256 public constant EXTENSION = 10 minutes;
    uint256 public count;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public proceeds;

    function list(IERC721 nft, uint256 tokenId, uint256 reservePrice) external nonReentrant returns (uint256 id) {
        require(reservePrice > 0, "zero reserve");
        id = ++count;
        auctions[id] = Auction(msg.sender, nft, tokenId, reservePrice, block.timestamp + DURATION, address(0), 0);
        nft.transferFrom(msg.sender, address(this), tokenId);
    }

    function bid(uint256 id) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(block.timestamp < a.endsAt, "ended");
        require(msg.value > a.topBid + a.topBid / 20, "bid too low");
        proceeds[a.leader] += a.topBid;
        a.leader = msg.sender;
        a.topBid = msg.value;
        if (msg.value >= a.reservePrice && a.endsAt - block.timestamp < EXTENSION) {
            a.endsAt = block.timestamp + EXTENSION;
        }
    }

    function relist(uint256 id, uint256 reservePrice) external nonReentrant {
        Auction storage a = auctions[id];
        require(msg.sender == a.seller, "not seller");
        require(block.timestamp >= a.endsAt && a.topBid < a.reservePrice, "not relistable");
        require(reservePrice > 0, "zero reserve");
        proceeds[a.leader] += a.topBid;
        a.reservePrice = reservePrice;
        a.endsAt = block.timestamp + DURATION;
    }

    function settle(uint256 id) external nonReentrant {
        Auction memory a = auctions[id];
        require(a.seller != address(0) && block.timestamp >= a.endsAt, "not ended");
        delete auctions[id];
        if (a.topBid >= a.reservePrice) {
            proceeds[a.seller] += a.topBid;
            a.nft.transferFrom(address(this), a.leader, a.tokenId);
        } else {
            proceeds[a.leader] += a.topBid;
            a.nft.transferFrom(address(this), a.seller, a.tokenId);
        }
    }

    function withdraw() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
