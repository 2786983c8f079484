// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

/// @notice English auctions in ETH with anti-sniping extensions.
contract AuctionHouse {
    struct Auction {
        address seller;
        address bidder;
        uint256 tokenId;
        uint256 reserve;
        uint256 bid;
        uint256 end;
        bool settled;
        bool collected;
    }

    uint256 public constant EXTENSION = 15 minutes;
    uint256 public constant INCREMENT_BPS = 500;
    uint256 public constant FEE_BPS = 200;

    IERC721 public immutable collection;
    address public immutable treasury;
    uint256 public auctionCount;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public credit;

    event Created(uint256 indexed id, uint256 indexed tokenId, uint256 reserve, uint256 end);
    event Bid(uint256 indexed id, address indexed bidder, uint256 amount);
    event Settled(uint256 indexed id, address winner, uint256 amount);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC721 collection_, address treasury_) {
        require(treasury_ != address(0), "zero treasury");
        collection = collection_;
        treasury = treasury_;
    }

    function create(uint256 tokenId, uint256 reserve, uint256 duration) external nonReentrant returns (uint256 id) {
        require(duration >= 1 hours && duration <= 14 days, "bad duration");
        require(reserve >= 0.001 ether, "reserve too low");
        id = ++auctionCount;
        auctions[id] = Auction(msg.sender, address(0), tokenId, reserve, 0, block.timestamp + duration, false, false);
        collection.transferFrom(msg.sender, address(this), tokenId);
        emit Created(id, tokenId, reserve, block.timestamp + duration);
    }

    function bid(uint256 id) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(!a.settled && block.timestamp < a.end, "not open");
        uint256 minimum = a.bidder == address(0) ? a.reserve : a.bid + a.bid * INCREMENT_BPS / 10_000;
        require(msg.value >= minimum, "bid too low");
        if (a.bidder != address(0)) credit[a.bidder] += a.bid;
        a.bidder = msg.sender;
        a.bid = msg.value;
        if (a.end - block.timestamp < EXTENSION) a.end = block.timestamp + EXTENSION;
        emit Bid(id, msg.sender, msg.value);
    }

    /// @notice Withdraws a lot that has not attracted a bid.
    function cancel(uint256 id) external nonReentrant {
        Auction storage a = auctions[id];
        require(msg.sender == a.seller, "not seller");
        require(a.bidder == address(0) && !a.collected, "cannot cancel");
        a.settled = true;
        a.collected = true;
        collection.transferFrom(address(this), msg.sender, a.tokenId);
        emit Settled(id, address(0), 0);
    }

    function settle(uint256 id) external nonReentrant {
        Auction storage a = auctions[id];
        require(a.bidder != address(0), "no bids");
        require(!a.settled && block.timestamp >= a.end, "cannot settle");
        a.settled = true;
        uint256 fee = a.bid * FEE_BPS / 10_000;
        credit[treasury] += fee;
        credit[a.seller] += a.bid - fee;
        emit Settled(id, a.bidder, a.bid);
    }

    function collect(uint256 id, address to) external nonReentrant {
        Auction storage a = auctions[id];
        require(msg.sender == a.bidder, "not winner");
        require(a.settled && !a.collected, "cannot collect");
        a.collected = true;
        collection.safeTransferFrom(address(this), to, a.tokenId);
    }

    function withdraw(address payable to) external nonReentrant {
        require(to != address(0), "zero address");
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
