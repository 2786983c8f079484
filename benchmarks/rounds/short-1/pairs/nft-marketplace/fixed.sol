// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract Marketplace {
    struct Listing {
        address seller;
        uint256 tokenId;
        uint256 price;
    }

    IERC721 public immutable collection;
    uint256 public nextId;
    mapping(uint256 => Listing) public listings;
    mapping(address => uint256) public proceeds;

    constructor(IERC721 collection_) {
        collection = collection_;
    }

    function list(uint256 tokenId, uint256 price) external returns (uint256 id) {
        id = nextId++;
        listings[id] = Listing(msg.sender, tokenId, price);
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function cancel(uint256 id) external {
        Listing memory l = listings[id];
        require(l.seller == msg.sender, "seller");
        delete listings[id];
        collection.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function buyMany(uint256[] calldata ids) external payable {
        uint256 spent;
        for (uint256 i; i < ids.length; i++) {
            Listing memory l = listings[ids[i]];
            require(l.seller != address(0), "listing");
            require(msg.value >= spent + l.price, "price");
            spent += l.price;
            delete listings[ids[i]];
            proceeds[l.seller] += l.price;
            collection.transferFrom(address(this), msg.sender, l.tokenId);
        }
        if (msg.value > spent) proceeds[msg.sender] += msg.value - spent;
    }

    function withdraw() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "payment");
    }
}
