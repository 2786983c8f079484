// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function ownerOf(uint256 tokenId) external view returns (address);
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

contract AuctionHouse {
    struct Auction {
        address seller;
        IERC721 nft;
        uint256 tokenId;
        uint256 reserve;
        uint256 end;
        address leader;
        uint256 bid;
    }

    uint256 public constant FEE_BPS = 200;
    uint256 public constant EXTENSION = 10 minutes;
    address public immutable treasury;
    uint256 public auctionCount;
    mapping(IERC721 => bool) public listed;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public credit;

    event Bid(uint256 indexed id, address indexed bidder, uint256 amount);
    event Settled(uint256 indexed id, address indexed winner, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor() {
        treasury = msg.sender;
    }

    function setListed(IERC721 nft, bool value) external {
        require(msg.sender == treasury, "not treasury");
        listed[nft] = value;
    }

    function create(IERC721 nft, uint256 tokenId, uint256 reserve, uint256 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(listed[nft] && reserve > 0, "bad auction");
        require(duration >= 1 hours && duration <= 14 days, "bad duration");
        id = ++auctionCount;
        auctions[id] = Auction(msg.sender, nft, tokenId, reserve, block.timestamp + duration, address(0), 0);
        nft.transferFrom(msg.sender, address(this), tokenId);
    }

    function bid(uint256 id) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(block.timestamp < a.end, "closed");
        require(msg.value >= a.reserve && msg.value > a.bid + a.bid / 20, "too low");
        if (a.leader != address(0)) credit[a.leader] += a.bid;
        a.leader = msg.sender;
        a.bid = msg.value;
        if (a.end < block.timestamp + EXTENSION) a.end = block.timestamp + EXTENSION;
        emit Bid(id, msg.sender, msg.value);
    }

    function cancel(uint256 id) external nonReentrant {
        Auction memory a = auctions[id];
        require(a.seller == msg.sender && a.leader == address(0), "not allowed");
        delete auctions[id];
        a.nft.transferFrom(address(this), a.seller, a.tokenId);
    }

    function settle(uint256 id) external nonReentrant {
        Auction memory a = auctions[id];
        require(a.leader != address(0) && block.timestamp >= a.end, "not finished");
        delete auctions[id];
        uint256 fee = a.bid * FEE_BPS / 10_000;
        credit[treasury] += fee;
        credit[a.seller] += a.bid - fee;
        a.nft.transferFrom(address(this), a.leader, a.tokenId);
        emit Settled(id, a.leader, a.bid);
    }

    function withdraw(address to) external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
