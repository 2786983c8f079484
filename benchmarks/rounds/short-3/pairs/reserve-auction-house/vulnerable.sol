// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
}

contract ReserveAuctionHouse {
    struct Lot { address seller; uint256 tokenId; uint256 reserve; uint256 end; address bidder; uint256 bid; bool open; }
    IERC20 public immutable currency;
    IERC721 public immutable nft;
    Lot[] public lots;
    mapping(address => uint256) public credit;

    constructor(IERC20 c, IERC721 n) { currency = c; nft = n; }

    function list(uint256 tokenId, uint256 reserve) external returns (uint256) {
        require(reserve > 0, "reserve");
        nft.transferFrom(msg.sender, address(this), tokenId);
        lots.push(Lot(msg.sender, tokenId, reserve, block.timestamp + 3 days, address(0), 0, true));
        return lots.length - 1;
    }

    function bid(uint256 id, uint256 amount) external {
        Lot storage l = lots[id];
        require(l.open && block.timestamp < l.end && amount > l.bid, "bid");
        require(currency.transferFrom(msg.sender, address(this), amount), "transfer");
        credit[l.bidder] += l.bid;
        (l.bidder, l.bid) = (msg.sender, amount);
    }

    function retractBid(uint256 id) external {
        Lot storage l = lots[id];
        require(msg.sender == l.bidder && l.bid < l.reserve, "binding");
        credit[msg.sender] += l.bid;
        (l.bidder, l.bid) = (address(0), 0);
    }

    function cancel(uint256 id) external {
        Lot storage l = lots[id];
        require(l.open && msg.sender == l.seller && l.bid < l.reserve, "state");
        l.open = false;
        credit[l.bidder] += l.bid;
        nft.transferFrom(address(this), l.seller, l.tokenId);
    }

    function settle(uint256 id) external {
        Lot storage l = lots[id];
        require(l.open && block.timestamp >= l.end && l.bid >= l.reserve, "state");
        l.open = false;
        credit[l.seller] += l.bid;
        nft.transferFrom(address(this), l.bidder, l.tokenId);
    }

    function collect() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        require(currency.transfer(msg.sender, amount), "transfer");
    }
}
