// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract MembershipLocker {
    uint256 public constant MIN_STAY = 3 days;
    IERC721 public immutable collection;
    mapping(address => uint256[]) private held;
    mapping(uint256 => uint256) private position;
    mapping(uint256 => uint256) public since;
    mapping(address => uint256) public points;

    constructor(IERC721 collection_) {
        collection = collection_;
    }

    function deposit(uint256 tokenId) external {
        collection.transferFrom(msg.sender, address(this), tokenId);
        position[tokenId] = held[msg.sender].length;
        held[msg.sender].push(tokenId);
        since[tokenId] = block.timestamp;
    }

    function withdraw(uint256 tokenId) external {
        uint256[] storage list = held[msg.sender];
        uint256 index = position[tokenId];
        require(index < list.length && list[index] == tokenId, "not depositor");
        require(block.timestamp >= since[tokenId] + MIN_STAY, "too early");
        points[msg.sender] += (block.timestamp - since[tokenId]) / 1 days;
        uint256 last = list[list.length - 1];
        list[index] = last;
        list.pop();
        delete position[tokenId];
        delete since[tokenId];
        collection.transferFrom(address(this), msg.sender, tokenId);
    }

    function tokensOf(address account) external view returns (uint256[] memory) {
        return held[account];
    }

    function tier(address account) external view returns (uint256) {
        uint256 count = held[account].length;
        return count >= 10 ? 3 : count >= 3 ? 2 : count >= 1 ? 1 : 0;
    }
}
