// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract AuctionHouse {
    struct Auction {
        address seller;
        address leader;
        uint256 tokenId;
        uint256 price;
        uint256 end;
        bool settled;
    }

    IERC721 public immutable collection;
    Auction[] public auctions;
    mapping(address => uint256) public credit;

    constructor(IERC721 collection_) {
        collection = collection_;
    }

    function open(uint256 tokenId, uint256 reserve) external returns (uint256 id) {
        id = auctions.length;
        auctions.push(Auction(msg.sender, address(0), tokenId, reserve, block.timestamp + 2 days, false));
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function bid(uint256 id) external payable {
        Auction storage a = auctions[id];
        require(block.timestamp < a.end, "ended");
        (address previous, uint256 amount) = (a.leader, a.price);
        require(previous == address(0) ? msg.value >= amount : msg.value > amount * 105 / 100, "price");
        a.leader = msg.sender;
        a.price = msg.value;
        if (a.end < block.timestamp + 10 minutes) a.end = block.timestamp + 10 minutes;
        if (previous != address(0)) _pay(previous, amount);
    }

    function settle(uint256 id) external {
        Auction storage a = auctions[id];
        require(block.timestamp >= a.end && !a.settled, "state");
        a.settled = true;
        if (a.leader != address(0)) credit[a.seller] += a.price;
        collection.transferFrom(address(this), a.leader == address(0) ? a.seller : a.leader, a.tokenId);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _pay(msg.sender, amount);
    }

    function _pay(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "payment");
    }
}
