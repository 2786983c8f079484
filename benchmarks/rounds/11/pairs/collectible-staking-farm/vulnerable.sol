// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
}

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

contract CollectibleStakingFarm {
    struct Stake {
        address holder;
        uint64 since;
        uint64 lastClaim;
        uint32 weight;
    }
    IERC721 public immutable collection;
    IERC20 public immutable reward;
    uint256 public constant DAILY = 10e18;
    uint256 public constant MIN_TERM = 3 days;
    uint256 public immutable endsAt;
    mapping(uint256 => Stake) public stakes;
    mapping(uint256 => uint32) public rarityBonus;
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

    event Staked(address indexed holder, uint256 indexed id);
    event Unstaked(address indexed holder, uint256 indexed id);

    constructor(IERC721 c, IERC20 r, uint256 duration) {
        collection = c;
        reward = r;
        endsAt = block.timestamp + duration;
    }

    function setRarity(uint256[] calldata ids, uint32 bonus) external onlyOwner {
        require(bonus <= 400, "too high");
        for (uint256 i; i < ids.length; i++) {
            rarityBonus[ids[i]] = bonus;
        }
    }

    function stake(uint256[] calldata ids) external nonReentrant {
        require(block.timestamp < endsAt, "ended");
        uint64 time = uint64(block.timestamp);
        for (uint256 i; i < ids.length; i++) {
            collection.transferFrom(msg.sender, address(this), ids[i]);
            stakes[ids[i]] = Stake(msg.sender, time, time, 100 + rarityBonus[ids[i]]);
            emit Staked(msg.sender, ids[i]);
        }
    }

    function claim(uint256[] calldata ids) external nonReentrant {
        uint256 total;
        for (uint256 i; i < ids.length; i++) {
            Stake memory s = stakes[ids[i]];
            require(s.holder == msg.sender, "not holder");
            total += _earned(s);
            s.lastClaim = uint64(block.timestamp);
        }
        reward.mint(msg.sender, total);
    }

    function unstake(uint256 id) external nonReentrant {
        Stake memory s = stakes[id];
        require(s.holder == msg.sender, "not holder");
        require(block.timestamp >= s.since + MIN_TERM, "too early");
        delete stakes[id];
        reward.mint(msg.sender, _earned(s));
        collection.transferFrom(address(this), msg.sender, id);
        emit Unstaked(msg.sender, id);
    }

    function pending(uint256 id) external view returns (uint256) {
        return _earned(stakes[id]);
    }

    function _earned(Stake memory s) internal view returns (uint256) {
        uint256 t = block.timestamp < endsAt ? block.timestamp : endsAt;
        if (t <= s.lastClaim) return 0;
        return ((t - s.lastClaim) * DAILY * s.weight) / (100 * 1 days);
    }
}
