// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
}

contract NftStaking {
    IERC721 public immutable nft;
    mapping(uint256 => address) public stakerOf;
    mapping(uint256 => uint256) public slotOf;
    mapping(address => uint256[]) internal holdings;
    mapping(address => uint256) public points;
    mapping(address => uint256) public updatedAt;

    constructor(IERC721 n) { nft = n; }

    function stakedTokens(address user) external view returns (uint256[] memory) {
        return holdings[user];
    }

    function stake(uint256 id) external {
        _accrue(msg.sender);
        nft.transferFrom(msg.sender, address(this), id);
        stakerOf[id] = msg.sender;
        slotOf[id] = holdings[msg.sender].length;
        holdings[msg.sender].push(id);
    }

    function unstake(uint256 id) external {
        require(stakerOf[id] == msg.sender, "staker");
        _accrue(msg.sender);
        uint256[] storage list = holdings[msg.sender];
        uint256 slot = slotOf[id];
        require(list[slot] == id, "slot");
        uint256 last = list[list.length - 1];
        list[slot] = last;
        list.pop();
        delete slotOf[id];
        delete stakerOf[id];
        nft.transferFrom(address(this), msg.sender, id);
    }

    function _accrue(address user) internal {
        points[user] += holdings[user].length * (block.timestamp - updatedAt[user]);
        updatedAt[user] = block.timestamp;
    }
}
