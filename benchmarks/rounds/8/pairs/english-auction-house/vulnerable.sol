// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
    function safeTransferFrom(address from, address to, uint256 id) external;
}

/// @notice English auctions for one collection.
contract AuctionHouse {
    struct Auction { address seller; address bidder; uint256 tokenId; uint256 reserve; uint256 bid; uint256 end; }

    uint256 public constant EXTENSION = 15 minutes;
    uint256 public constant FEE_BPS = 250;
    IERC721 public immutable collection;
    address public immutable treasury;
    uint256 public auctionCount;
    mapping(uint256 => Auction) public auctions;
    mapping(address => uint256) public balances;

    event Bid(uint256 indexed id, address indexed bidder, uint256 amount);
    event Settled(uint256 indexed id, address indexed winner, uint256 amount);

    constructor(IERC721 collection_, address treasury_) {
        collection = collection_;
        treasury = treasury_;
    }

    function create(uint256 tokenId, uint256 reserve, uint256 duration) external returns (uint256 id) {
        require(reserve >= 0.001 ether && duration >= 1 hours && duration <= 30 days, "bad terms");
        collection.transferFrom(msg.sender, address(this), tokenId);
        id = ++auctionCount;
        auctions[id] = Auction(msg.sender, address(0), tokenId, reserve, 0, block.timestamp + duration);
    }

    function bid(uint256 id) external payable {
        Auction storage a = auctions[id];
        require(block.timestamp < a.end, "not live");
        require(msg.value >= a.reserve && msg.value >= a.bid + a.bid / 20, "too low");
        if (a.bidder != address(0)) balances[a.bidder] += a.bid;
        a.bidder = msg.sender;
        a.bid = msg.value;
        if (a.end - block.timestamp < EXTENSION) a.end = block.timestamp + EXTENSION;
        emit Bid(id, msg.sender, msg.value);
    }

    function cancel(uint256 id) external {
        Auction memory a = auctions[id];
        require(a.seller == msg.sender && a.bidder == address(0), "cannot cancel");
        delete auctions[id];
        collection.transferFrom(address(this), a.seller, a.tokenId);
    }

    function settle(uint256 id) external {
        Auction memory a = auctions[id];
        require(a.bidder != address(0) && block.timestamp >= a.end, "not ended");
        delete auctions[id];
        uint256 fee = a.bid * FEE_BPS / 10_000;
        balances[treasury] += fee;
        balances[a.seller] += a.bid - fee;
        collection.safeTransferFrom(address(this), a.bidder, a.tokenId);
        emit Settled(id, a.bidder, a.bid);
    }

    function withdraw(address to) external {
        uint256 amount = balances[msg.sender];
        balances[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
