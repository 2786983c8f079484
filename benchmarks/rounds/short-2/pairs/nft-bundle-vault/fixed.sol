// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

contract NftBundleVault {
    IERC721 public immutable nft;
    uint256 public nextId;
    mapping(uint256 => address) public holderOf;
    mapping(uint256 => uint256[]) private contents;
    mapping(uint256 => mapping(address => uint256)) public bids;

    constructor(IERC721 nft_) {
        nft = nft_;
    }

    function contentsOf(uint256 id) external view returns (uint256[] memory) {
        return contents[id];
    }

    function bundle(uint256[] calldata tokenIds) external returns (uint256 id) {
        require(tokenIds.length > 0 && tokenIds.length <= 20, "size");
        for (uint256 i; i < tokenIds.length; i++) {
            nft.transferFrom(msg.sender, address(this), tokenIds[i]);
        }
        id = nextId++;
        holderOf[id] = msg.sender;
        contents[id] = tokenIds;
    }

    function unbundle(uint256 id) external {
        require(msg.sender == holderOf[id], "not holder");
        uint256[] memory tokenIds = contents[id];
        delete contents[id];
        delete holderOf[id];
        for (uint256 i; i < tokenIds.length; i++) {
            nft.safeTransferFrom(address(this), msg.sender, tokenIds[i]);
        }
    }

    function placeBid(uint256 id) external payable {
        require(holderOf[id] != address(0), "no bundle");
        bids[id][msg.sender] += msg.value;
    }

    function withdrawBid(uint256 id) external {
        _payOut(id, msg.sender);
    }

    function acceptBid(uint256 id, address bidder, uint256 minAmount) external {
        require(msg.sender == holderOf[id], "not holder");
        require(minAmount > 0 && bids[id][bidder] >= minAmount, "bid");
        holderOf[id] = bidder;
        _payOut(id, bidder);
    }

    function _payOut(uint256 id, address bidder) private {
        uint256 amount = bids[id][bidder];
        delete bids[id][bidder];
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send");
    }
}
