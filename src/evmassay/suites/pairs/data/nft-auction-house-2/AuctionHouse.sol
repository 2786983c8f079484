// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// English auctions for one NFT collection, settled in ether.
contract AuctionHouse is ReentrancyGuard {
    struct Auction {
        address seller;
        uint256 tokenId;
        uint256 reserve;
        uint256 endsAt;
        address leader;
        uint256 topBid;
    }

    uint256 public constant EXTENSION = 10 minutes;
    IERC721 public immutable nft;
    uint256 public count;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public credit;

    constructor(IERC721 nft_) {
        nft = nft_;
    }

    function open(uint256 tokenId, uint256 reserve, uint256 duration) external nonReentrant returns (uint256 id) {
        require(reserve > 0 && duration >= 1 hours && duration <= 30 days, "bad terms");
        nft.transferFrom(msg.sender, address(this), tokenId);
        id = ++count;
        auctions[id] = Auction(msg.sender, tokenId, reserve, block.timestamp + duration, address(0), 0);
    }

    function deposit() external payable nonReentrant {
        credit[msg.sender] += msg.value;
    }

    /// Bids are paid from the ether sent plus the bidder's credit.
    function bid(uint256 id, uint256 amount) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(block.timestamp < a.endsAt, "ended");
        require(amount >= a.reserve && amount > a.topBid + a.topBid / 20, "bid too low");
        credit[msg.sender] += msg.value;
        if (a.leader != address(0)) credit[a.leader] += a.topBid;
        credit[msg.sender] -= amount;
        a.leader = msg.sender;
        a.topBid = amount;
        if (a.endsAt < block.timestamp + EXTENSION) a.endsAt = block.timestamp + EXTENSION;
    }

    function cancel(uint256 id) external nonReentrant {
        Auction memory a = auctions[id];
        require(a.seller == msg.sender && a.leader == address(0), "denied");
        delete auctions[id];
        nft.transferFrom(address(this), a.seller, a.tokenId);
    }

    function settle(uint256 id) external nonReentrant {
        Auction memory a = auctions[id];
        require(a.leader != address(0) && block.timestamp >= a.endsAt, "not ready");
        delete auctions[id];
        credit[a.seller] += a.topBid;
        nft.transferFrom(address(this), a.leader, a.tokenId);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }

    function multicall(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; i++) {
            (bool ok,) = address(this).delegatecall(calls[i]);
            require(ok, "call failed");
        }
    }
}
