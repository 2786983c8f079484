// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

contract FractionalBuyoutVault {
    IERC721 public immutable nft;
    uint256 public immutable tokenId;
    uint256 public immutable reservePrice;
    uint256 public totalSupply;
    uint256 public topBid;
    uint256 public auctionEnd;
    uint256 public proceeds;
    address public topBidder;
    bool public sold;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public refunds;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Transfer(address indexed from, address indexed to, uint256 amount);

    constructor(IERC721 n, uint256 id, uint256 reserve) {
        nft = n;
        tokenId = id;
        reservePrice = reserve;
    }

    function fractionalize(uint256 supply) external onlyOwner {
        require(totalSupply == 0 && !sold && supply > 0, "unavailable");
        totalSupply = supply;
        balanceOf[msg.sender] = supply;
        nft.transferFrom(msg.sender, address(this), tokenId);
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        emit Transfer(msg.sender, to, amount);
        return true;
    }

    function bid() external payable {
        require(totalSupply > 0 && (auctionEnd == 0 || block.timestamp < auctionEnd), "closed");
        require(msg.value >= reservePrice && msg.value > (topBid * 105) / 100, "too low");
        refunds[topBidder] += topBid;
        topBid = msg.value;
        topBidder = msg.sender;
        if (auctionEnd == 0) auctionEnd = block.timestamp + 3 days;
        else if (auctionEnd < block.timestamp + 15 minutes) auctionEnd = block.timestamp + 15 minutes;
    }

    function settle() external nonReentrant {
        require(!sold && auctionEnd != 0 && block.timestamp >= auctionEnd, "not ready");
        sold = true;
        proceeds = topBid;
        nft.transferFrom(address(this), topBidder, tokenId);
    }

    function cashOut(uint256 amount) external nonReentrant {
        require(sold, "not sold");
        uint256 payout = (proceeds * amount) / totalSupply;
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        proceeds -= payout;
        _sendEth(msg.sender, payout);
    }

    function takeRefund() external nonReentrant {
        uint256 amount = refunds[msg.sender];
        refunds[msg.sender] = 0;
        _sendEth(msg.sender, amount);
    }

    function _sendEth(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
