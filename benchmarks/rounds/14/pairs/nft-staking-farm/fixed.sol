// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @title Streams reward tokens to stakers of an NFT collection
contract NftFarm is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Account {
        uint256[] tokens;
        uint256 paidIndex;
        uint256 accrued;
    }

    uint256 public constant PERIOD = 30 days;

    IERC721 public immutable collection;
    IERC20 public immutable rewardToken;
    address public immutable distributor;

    uint256 public totalStaked;
    /// @dev Rate and index are scaled by 1e18.
    uint256 public rewardRate;
    uint256 public rewardIndex;
    uint256 public periodEnd;
    uint256 public updatedAt;
    uint256 public undistributed;
    mapping(address => Account) private accounts;
    mapping(uint256 => address) public stakerOf;
    mapping(uint256 => uint256) private slotOf;

    event Staked(address indexed account, uint256 indexed tokenId);
    event Unstaked(address indexed account, uint256 indexed tokenId);

    constructor(IERC721 collection_, IERC20 rewardToken_, address distributor_) {
        collection = collection_;
        rewardToken = rewardToken_;
        distributor = distributor_;
    }

    function tokensOf(address account) external view returns (uint256[] memory) {
        return accounts[account].tokens;
    }

    function notifyReward(uint256 amount) external nonReentrant {
        require(msg.sender == distributor, "not distributor");
        _updateIndex();
        uint256 leftover = periodEnd > block.timestamp ? (periodEnd - block.timestamp) * rewardRate : 0;
        rewardRate = (amount * 1e18 + leftover + undistributed) / PERIOD;
        undistributed = 0;
        updatedAt = block.timestamp;
        periodEnd = block.timestamp + PERIOD;
        rewardToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function stake(uint256[] calldata ids) external nonReentrant {
        Account storage a = _checkpoint(msg.sender);
        for (uint256 i; i < ids.length; ++i) {
            stakerOf[ids[i]] = msg.sender;
            slotOf[ids[i]] = a.tokens.length;
            a.tokens.push(ids[i]);
            collection.transferFrom(msg.sender, address(this), ids[i]);
            emit Staked(msg.sender, ids[i]);
        }
        totalStaked += ids.length;
    }

    function unstake(uint256[] calldata ids) external nonReentrant {
        Account storage a = _checkpoint(msg.sender);
        totalStaked -= ids.length;
        for (uint256 i; i < ids.length; ++i) {
            uint256 id = ids[i];
            require(stakerOf[id] == msg.sender, "not staker");
            uint256 last = a.tokens[a.tokens.length - 1];
            a.tokens[slotOf[id]] = last;
            slotOf[last] = slotOf[id];
            a.tokens.pop();
            delete stakerOf[id];
            delete slotOf[id];
            collection.transferFrom(address(this), msg.sender, id);
            emit Unstaked(msg.sender, id);
        }
    }

    function claim() external nonReentrant returns (uint256 amount) {
        Account storage a = _checkpoint(msg.sender);
        amount = a.accrued;
        a.accrued = 0;
        rewardToken.safeTransfer(msg.sender, amount);
    }

    function _checkpoint(address account) private returns (Account storage a) {
        _updateIndex();
        a = accounts[account];
        a.accrued += a.tokens.length * (rewardIndex - a.paidIndex) / 1e18;
        a.paidIndex = rewardIndex;
    }

    function _updateIndex() private {
        uint256 until = block.timestamp < periodEnd ? block.timestamp : periodEnd;
        if (until <= updatedAt) return;
        uint256 emitted = (until - updatedAt) * rewardRate;
        if (totalStaked == 0) undistributed += emitted;
        else rewardIndex += emitted / totalStaked;
        updatedAt = until;
    }
}
