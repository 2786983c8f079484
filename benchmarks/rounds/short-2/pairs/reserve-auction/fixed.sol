// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract ReserveAuction {
    struct Lot {
        address seller;
        address bidder;
        uint256 tokenId;
        uint256 reserve;
        uint256 topBid;
        uint256 endsAt;
        bool cancelled;
        bool settled;
    }

    IERC721 public immutable nft;
    Lot[] public lots;
    mapping(address => uint256) public credit;

    constructor(IERC721 nft_) {
        nft = nft_;
    }

    function list(uint256 tokenId, uint256 reserve) external returns (uint256) {
        require(reserve > 0, "reserve");
        lots.push(Lot(msg.sender, address(0), tokenId, reserve, 0, block.timestamp + 3 days, false, false));
        nft.transferFrom(msg.sender, address(this), tokenId);
        return lots.length - 1;
    }

    function bid(uint256 id) external payable {
        Lot storage l = lots[id];
        require(!l.cancelled && block.timestamp < l.endsAt, "closed");
        require(msg.value >= l.reserve && msg.value > (l.topBid * 105) / 100, "low bid");
        credit[l.bidder] += l.topBid;
        l.bidder = msg.sender;
        l.topBid = msg.value;
        if (l.endsAt < block.timestamp + 15 minutes) l.endsAt = block.timestamp + 15 minutes;
    }

    function cancel(uint256 id) external {
        Lot storage l = lots[id];
        require(msg.sender == l.seller, "not seller");
        require(!l.cancelled && block.timestamp < l.endsAt, "closed");
        l.cancelled = true;
        l.settled = true;
        credit[l.bidder] += l.topBid;
        nft.transferFrom(address(this), l.seller, l.tokenId);
    }

    function settle(uint256 id) external {
        Lot storage l = lots[id];
        require(block.timestamp >= l.endsAt && !l.settled, "not ready");
        l.settled = true;
        credit[l.seller] += l.topBid;
        nft.transferFrom(address(this), l.bidder == address(0) ? l.seller : l.bidder, l.tokenId);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send");
    }
}
