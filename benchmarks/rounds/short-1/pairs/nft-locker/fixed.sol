// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract NftLocker {
    struct Entry {
        address owner;
        uint256 tokenId;
        uint256 since;
    }

    IERC721 public immutable collection;
    Entry[] public entries;
    mapping(uint256 => uint256) public slotOf;
    mapping(address => uint256) public points;

    constructor(IERC721 collection_) {
        collection = collection_;
    }

    function count() external view returns (uint256) {
        return entries.length;
    }

    function lock(uint256 tokenId) external {
        slotOf[tokenId] = entries.length;
        entries.push(Entry(msg.sender, tokenId, block.timestamp));
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function unlock(uint256 tokenId) external {
        uint256 slot = slotOf[tokenId];
        Entry memory e = entries[slot];
        require(e.owner == msg.sender && e.tokenId == tokenId, "entry");
        points[msg.sender] += block.timestamp - e.since;
        Entry memory last = entries[entries.length - 1];
        entries[slot] = last;
        slotOf[last.tokenId] = slot;
        entries.pop();
        delete slotOf[tokenId];
        collection.transferFrom(address(this), msg.sender, tokenId);
    }
}
