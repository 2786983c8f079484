// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

interface ICollection {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

/// Rising-bid auctions for one collection. A late bid extends the sale.
contract AuctionRoom {
    struct Lot {
        address seller;
        address leader;
        uint256 tokenId;
        uint256 reserve;
        uint256 topBid;
        uint256 endsAt;
        bool settled;
    }

    uint256 public constant DURATION = 3 days;
    uint256 public constant EXTENSION = 15 minutes;
    uint256 public constant MIN_RAISE_PERCENT = 5;
    uint256 public constant LOWEST_RESERVE = 1_000_000 gwei;

    ICollection public immutable collection;
    Lot[] public lots;
    mapping(address => uint256) public proceeds;

    event Consigned(uint256 indexed lotId, uint256 indexed tokenId, uint256 reserve);
    event BidPlaced(uint256 indexed lotId, address indexed bidder, uint256 amount);
    event Hammered(uint256 indexed lotId, address indexed buyer, uint256 amount);

    constructor(ICollection _collection) {
        collection = _collection;
    }

    function consign(uint256 _tokenId, uint256 _reserve) external returns (uint256 lotId) {
        require(_reserve >= LOWEST_RESERVE, "reserve too low");
        lotId = lots.length;
        lots.push(Lot(msg.sender, address(0), _tokenId, _reserve, 0, block.timestamp + DURATION, false));
        collection.transferFrom(msg.sender, address(this), _tokenId);
        emit Consigned(lotId, _tokenId, _reserve);
    }

    function minimumBid(uint256 _lotId) public view returns (uint256) {
        Lot storage lot = lots[_lotId];
        return lot.leader == address(0) ? lot.reserve : lot.topBid * (100 + MIN_RAISE_PERCENT) / 100;
    }

    function bid(uint256 _lotId) external payable {
        Lot storage lot = lots[_lotId];
        require(block.timestamp < lot.endsAt, "sale has ended");
        require(msg.value >= minimumBid(_lotId), "bid too low");
        if (lot.leader != address(0)) proceeds[lot.leader] += lot.topBid;
        lot.leader = msg.sender;
        lot.topBid = msg.value;
        if (lot.endsAt < block.timestamp + EXTENSION) lot.endsAt = block.timestamp + EXTENSION;
        emit BidPlaced(_lotId, msg.sender, msg.value);
    }

    function settle(uint256 _lotId) external {
        Lot storage lot = lots[_lotId];
        require(block.timestamp >= lot.endsAt && !lot.settled, "cannot settle");
        lot.settled = true;
        proceeds[lot.seller] += lot.topBid;
        address buyer = lot.leader == address(0) ? lot.seller : lot.leader;
        collection.transferFrom(address(this), buyer, lot.tokenId);
        emit Hammered(_lotId, buyer, lot.topBid);
    }

    function withdrawProceeds() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        (bool paid,) = msg.sender.call{value: amount}("");
        require(paid, "withdrawal failed");
    }
}
