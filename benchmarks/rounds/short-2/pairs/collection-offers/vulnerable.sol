// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract CollectionOffers {
    struct Offer {
        uint256 id;
        uint256 amount;
    }

    IERC721 public immutable nft;
    uint256 public nextId;
    Offer[] public book;
    mapping(uint256 => uint256) public positionOf;
    mapping(uint256 => address) public bidderOf;

    constructor(IERC721 nft_) {
        nft = nft_;
    }

    function makeOffer() external payable returns (uint256 id) {
        require(msg.value > 0, "value");
        id = ++nextId;
        bidderOf[id] = msg.sender;
        positionOf[id] = book.length;
        book.push(Offer(id, msg.value));
    }

    function cancel(uint256 id) external {
        require(msg.sender == bidderOf[id], "not bidder");
        _send(msg.sender, _remove(id));
    }

    function accept(uint256 id, uint256 tokenId) external {
        address bidder = bidderOf[id];
        require(bidder != address(0), "no offer");
        uint256 amount = _remove(id);
        nft.transferFrom(msg.sender, bidder, tokenId);
        _send(msg.sender, amount);
    }

    function _remove(uint256 id) private returns (uint256 amount) {
        uint256 position = positionOf[id];
        amount = book[position].amount;
        book[position] = book[book.length - 1];
        book.pop();
        delete positionOf[id];
        delete bidderOf[id];
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }
}
