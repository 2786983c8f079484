// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

/// English auctions for NFTs, with withdrawable refunds.
contract ReserveAuction {
    struct Lot { address seller; uint256 tokenId; uint256 reserve; uint256 end; address bidder; uint256 bid; }

    IERC721 public immutable nft;
    uint256 public lotCount;
    mapping(uint256 => Lot) public lots;
    mapping(address => uint256) public credit;

    constructor(IERC721 nft_) {
        nft = nft_;
    }

    function create(uint256 tokenId, uint256 reserve) external returns (uint256 id) {
        nft.transferFrom(msg.sender, address(this), tokenId);
        id = ++lotCount;
        lots[id] = Lot(msg.sender, tokenId, reserve, block.timestamp + 3 days, address(0), 0);
    }

    function bid(uint256 id) external payable {
        Lot storage l = lots[id];
        require(block.timestamp < l.end, "not live");
        require(msg.value >= l.reserve && msg.value > l.bid * 105 / 100, "too low");
        credit[l.bidder] += l.bid;
        l.bidder = msg.sender;
        l.bid = msg.value;
    }

    function cancel(uint256 id) external {
        Lot memory l = lots[id];
        require(msg.sender == l.seller, "not seller");
        require(block.timestamp < l.end || l.bidder == address(0), "sold");
        delete lots[id];
        nft.transferFrom(address(this), l.seller, l.tokenId);
    }

    function settle(uint256 id) external {
        Lot memory l = lots[id];
        require(l.bidder != address(0) && block.timestamp >= l.end, "not over");
        delete lots[id];
        credit[l.seller] += l.bid;
        nft.transferFrom(address(this), l.bidder, l.tokenId);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _pay(msg.sender, amount);
    }

    function _pay(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
