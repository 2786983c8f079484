// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
}

/// Ascending auctions for one collection. Late bids extend the sale; the artist takes 7.5%.
contract RoyaltyEnglishAuction {
    struct Lot { address seller; address leader; uint256 tokenId; uint256 reserve; uint256 bid; uint256 end; bool settled; }

    IERC721 public immutable collection;
    address public immutable artist;
    Lot[] public lots;
    mapping(uint256 => address) public collector;
    mapping(address => uint256) public credit;

    constructor(IERC721 collection_, address artist_) {
        require(artist_ != address(0), "artist");
        collection = collection_;
        artist = artist_;
    }

    function list(uint256 tokenId, uint256 reserve, uint256 duration) external returns (uint256 id) {
        require(reserve > 0 && duration >= 1 hours && duration <= 14 days, "terms");
        collection.transferFrom(msg.sender, address(this), tokenId);
        id = lots.length;
        lots.push(Lot(msg.sender, address(0), tokenId, reserve, 0, block.timestamp + duration, false));
    }

    function bid(uint256 id) external payable {
        Lot storage l = lots[id];
        require(block.timestamp < l.end, "ended");
        require(msg.value >= l.reserve && msg.value > l.bid + l.bid / 20, "too low");
        if (l.leader != address(0)) credit[l.leader] += l.bid;
        l.leader = msg.sender;
        l.bid = msg.value;
        if (l.end < block.timestamp + 15 minutes) l.end = block.timestamp + 15 minutes;
    }

    function settle(uint256 id) external {
        Lot storage l = lots[id];
        require(block.timestamp >= l.end && !l.settled, "not due");
        l.settled = true;
        uint256 royalty = (l.bid * 750) / 10_000;
        credit[artist] += royalty;
        credit[l.seller] += l.bid - royalty;
        collector[id] = l.leader == address(0) ? l.seller : l.leader;
    }

    function collect(uint256 id) external {
        require(collector[id] == msg.sender, "not yours");
        delete collector[id];
        collection.transferFrom(address(this), msg.sender, lots[id].tokenId);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
