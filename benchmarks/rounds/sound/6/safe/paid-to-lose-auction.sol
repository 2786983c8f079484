// Intended: a bidder who is outbid gets his bid back plus a fifth of the raise, so losing bidders earn money.
// Intended: those bonuses come out of the seller's proceeds, and late bids extend the auction.
pragma solidity ^0.8.20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

contract PaidToLoseAuction {
    struct Auction { address seller; IERC721 nft; uint256 tokenId; uint256 reserve; uint256 end; address leader; uint256 bid; uint256 bonuses; bool settled; bool collected; }

    Auction[] public auctions;
    mapping(address => uint256) public credit;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    function open(IERC721 nft, uint256 tokenId, uint256 reserve, uint256 length) external nonReentrant {
        require(reserve >= 1e9 && length >= 1 hours && length <= 30 days, "terms");
        Auction storage a = auctions.push();
        a.seller = msg.sender;
        a.nft = nft;
        a.tokenId = tokenId;
        a.reserve = reserve;
        a.end = block.timestamp + length;
        nft.transferFrom(msg.sender, address(this), tokenId);
    }

    function bid(uint256 id) external payable nonReentrant {
        Auction storage a = auctions[id];
        require(block.timestamp < a.end, "ended");
        require(msg.value >= a.reserve && msg.value >= a.bid + a.bid / 10, "too low");
        if (a.leader != address(0)) {
            uint256 bonus = (msg.value - a.bid) / 5;
            a.bonuses += bonus;
            credit[a.leader] += a.bid + bonus;
        }
        a.leader = msg.sender;
        a.bid = msg.value;
        if (a.end < block.timestamp + 15 minutes) a.end = block.timestamp + 15 minutes;
    }

    function settle(uint256 id) external nonReentrant {
        Auction storage a = auctions[id];
        require(block.timestamp >= a.end && !a.settled, "state");
        a.settled = true;
        credit[a.seller] += a.bid - a.bonuses;
    }

    function collect(uint256 id, address to) external nonReentrant {
        Auction storage a = auctions[id];
        require(a.settled && !a.collected, "state");
        require(msg.sender == (a.leader == address(0) ? a.seller : a.leader), "not yours");
        a.collected = true;
        a.nft.transferFrom(address(this), to, a.tokenId);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _send(msg.sender, amount);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
