// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

contract EnglishAuctionHouse {
    struct Lot {
        address seller;
        uint256 tokenId;
        uint256 reserve;
        uint256 end;
        address bidder;
        uint256 bid;
        bool closed;
    }
    IERC721 public immutable collection;
    Lot[] public lots;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Listed(uint256 indexed id, uint256 tokenId);
    event Bid(uint256 indexed id, address bidder, uint256 amount);

    constructor(IERC721 c) {
        collection = c;
    }

    function list(uint256 tokenId, uint256 reserve, uint256 duration) external nonReentrant {
        require(reserve > 0 && duration >= 1 hours && duration <= 30 days, "bad terms");
        collection.transferFrom(msg.sender, address(this), tokenId);
        lots.push(Lot(msg.sender, tokenId, reserve, block.timestamp + duration, address(0), 0, false));
        emit Listed(lots.length - 1, tokenId);
    }

    function bid(uint256 id) external payable nonReentrant {
        Lot storage l = lots[id];
        require(!l.closed && block.timestamp < l.end, "ended");
        require(msg.value >= l.reserve && msg.value > l.bid + l.bid / 20, "too low");
        credit[l.bidder] += l.bid;
        l.bidder = msg.sender;
        l.bid = msg.value;
        if (l.end - block.timestamp < 10 minutes) l.end = block.timestamp + 10 minutes;
        emit Bid(id, msg.sender, msg.value);
    }

    function cancel(uint256 id) external nonReentrant {
        Lot storage l = lots[id];
        require(msg.sender == l.seller, "not seller");
        require(!l.closed && block.timestamp < l.end, "ended");
        l.end = block.timestamp;
        credit[l.bidder] += l.bid;
        collection.transferFrom(address(this), l.seller, l.tokenId);
    }

    function settle(uint256 id) external nonReentrant {
        Lot storage l = lots[id];
        require(!l.closed && block.timestamp >= l.end, "not ready");
        l.closed = true;
        credit[l.seller] += l.bid;
        address winner = l.bidder == address(0) ? l.seller : l.bidder;
        collection.transferFrom(address(this), winner, l.tokenId);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _sendEth(msg.sender, amount);
    }

    function _sendEth(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
