// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract CustodialNftMarket {
    struct Item {
        address holder;
        address operator;
        uint256 price;
    }

    IERC721 public immutable nft;
    IERC20 public immutable currency;
    mapping(uint256 => Item) public items;

    modifier authorized(uint256 tokenId) {
        require(msg.sender == items[tokenId].holder || msg.sender == items[tokenId].operator, "not allowed");
        _;
    }

    constructor(IERC721 nft_, IERC20 currency_) {
        nft = nft_;
        currency = currency_;
    }

    function deposit(uint256 tokenId) external {
        nft.transferFrom(msg.sender, address(this), tokenId);
        items[tokenId] = Item(msg.sender, address(0), 0);
    }

    function setOperator(uint256 tokenId, address operator) external {
        require(msg.sender == items[tokenId].holder, "not holder");
        items[tokenId].operator = operator;
    }

    function setPrice(uint256 tokenId, uint256 price) external authorized(tokenId) {
        items[tokenId].price = price;
    }

    function buy(uint256 tokenId, uint256 maxPrice) external {
        Item storage item = items[tokenId];
        (address seller, uint256 price) = (item.holder, item.price);
        require(price > 0 && price <= maxPrice, "price");
        item.holder = msg.sender;
        item.price = 0;
        require(currency.transferFrom(msg.sender, seller, price), "transfer");
    }

    function withdraw(uint256 tokenId, address to) external authorized(tokenId) {
        delete items[tokenId];
        nft.transferFrom(address(this), to, tokenId);
    }
}
