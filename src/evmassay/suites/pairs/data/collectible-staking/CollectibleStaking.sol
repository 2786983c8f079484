// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

interface IRewardToken {
    function mint(address to, uint256 amount) external;
}

/// @notice Stake by sending a token here with safeTransferFrom, or in bulk with stakeMany.
contract CollectibleStaking is ReentrancyGuard {
    struct Stake {
        address owner;
        uint48 stakedAt;
        uint48 paidUntil;
    }

    uint256 public constant MIN_STAKE = 1 days;
    IERC721 public immutable collection;
    IRewardToken public immutable reward;
    uint256 public immutable ratePerSecond;
    uint256 public immutable endsAt;

    mapping(uint256 => Stake) public stakes;
    mapping(address => uint256) public earned;

    event Staked(address indexed owner, uint256 indexed tokenId);
    event Unstaked(address indexed owner, uint256 indexed tokenId);

    constructor(IERC721 collection_, IRewardToken reward_, uint256 rate, uint256 duration) {
        collection = collection_;
        reward = reward_;
        ratePerSecond = rate;
        endsAt = block.timestamp + duration;
    }

    function onERC721Received(address, address from, uint256 tokenId, bytes calldata) external returns (bytes4) {
        require(from != address(0), "mint");
        _record(from, tokenId);
        return this.onERC721Received.selector;
    }

    function stakeMany(uint256[] calldata ids) external nonReentrant {
        for (uint256 i; i < ids.length; ++i) {
            collection.transferFrom(msg.sender, address(this), ids[i]);
            _record(msg.sender, ids[i]);
        }
    }

    function unstake(uint256 tokenId) external nonReentrant {
        _settle(tokenId);
        require(block.timestamp >= stakes[tokenId].stakedAt + MIN_STAKE, "too soon");
        delete stakes[tokenId];
        collection.safeTransferFrom(address(this), msg.sender, tokenId);
        emit Unstaked(msg.sender, tokenId);
    }

    function claim(uint256[] calldata ids) external nonReentrant {
        for (uint256 i; i < ids.length; ++i) _settle(ids[i]);
        uint256 amount = earned[msg.sender];
        earned[msg.sender] = 0;
        reward.mint(msg.sender, amount);
    }

    function pending(uint256 tokenId) public view returns (uint256) {
        Stake memory s = stakes[tokenId];
        uint256 upTo = block.timestamp < endsAt ? block.timestamp : endsAt;
        if (s.owner == address(0) || upTo <= s.paidUntil) return 0;
        return (upTo - s.paidUntil) * ratePerSecond;
    }

    function _record(address owner, uint256 tokenId) internal {
        stakes[tokenId] = Stake(owner, uint48(block.timestamp), uint48(block.timestamp));
        emit Staked(owner, tokenId);
    }

    function _settle(uint256 tokenId) internal {
        require(stakes[tokenId].owner == msg.sender, "not staker");
        earned[msg.sender] += pending(tokenId);
        stakes[tokenId].paidUntil = uint48(block.timestamp);
    }
}
