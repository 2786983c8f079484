// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

contract NftRewards {
    IERC721 public immutable collection;
    IERC20 public immutable rewardToken;
    uint256 public immutable perSecond;
    mapping(uint256 => address) public stakerOf;
    mapping(address => uint256) public stakedCount;
    mapping(address => uint256) public checkpoint;
    mapping(address => uint256) public stored;

    constructor(IERC721 collection_, IERC20 rewardToken_, uint256 perSecond_) {
        collection = collection_;
        rewardToken = rewardToken_;
        perSecond = perSecond_;
    }

    function earned(address user) public view returns (uint256) {
        return stored[user] + stakedCount[user] * (block.timestamp - checkpoint[user]) * perSecond;
    }

    function stake(uint256 tokenId) external {
        _store(earned(msg.sender));
        stakerOf[tokenId] = msg.sender;
        stakedCount[msg.sender]++;
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function unstake(uint256 tokenId) external {
        require(stakerOf[tokenId] == msg.sender, "staker");
        uint256 reward = earned(msg.sender);
        delete stakerOf[tokenId];
        collection.safeTransferFrom(address(this), msg.sender, tokenId);
        stakedCount[msg.sender]--;
        _store(reward);
    }

    function claim() external {
        uint256 reward = earned(msg.sender);
        _store(0);
        require(rewardToken.transfer(msg.sender, reward), "transfer");
    }

    function _store(uint256 amount) internal {
        stored[msg.sender] = amount;
        checkpoint[msg.sender] = block.timestamp;
    }
}
