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

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @title Merkle airdrop with an initial unlock and linear vesting
contract VestedAirdrop is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Grant {
        uint256 total;
        uint256 claimed;
    }

    uint256 public constant INITIAL_UNLOCK_BPS = 2_000;

    IERC20 public immutable token;
    bytes32 public immutable root;
    address public immutable treasury;
    uint256 public immutable start;
    uint256 public immutable duration;
    uint256 public immutable registrationEnd;

    uint256 public outstanding;
    mapping(address => Grant) public grants;
    mapping(address => address) public acceptsFrom;

    event Registered(address indexed account, uint256 amount);
    event Claimed(address indexed account, uint256 amount);
    event Migrated(address indexed from, address indexed to);

    constructor(IERC20 token_, bytes32 root_, address treasury_, uint256 start_, uint256 duration_) {
        require(duration_ > 0 && start_ >= block.timestamp, "bad schedule");
        token = token_;
        root = root_;
        treasury = treasury_;
        start = start_;
        duration = duration_;
        registrationEnd = start_ + 180 days;
    }

    /// @dev The tree holds one leaf per account.
    function register(uint256 amount, bytes32[] calldata proof) external {
        require(block.timestamp < registrationEnd, "registration closed");
        require(amount > 0 && grants[msg.sender].total == 0, "already registered");
        bytes32 node = keccak256(bytes.concat(keccak256(abi.encode(msg.sender, amount))));
        for (uint256 i; i < proof.length; ++i) {
            node = node < proof[i] ? keccak256(abi.encode(node, proof[i])) : keccak256(abi.encode(proof[i], node));
        }
        require(node == root, "bad proof");
        grants[msg.sender].total = amount;
        outstanding += amount;
        emit Registered(msg.sender, amount);
    }

    function claimable(address account) public view returns (uint256) {
        Grant memory g = grants[account];
        if (block.timestamp < start) return 0;
        uint256 elapsed = block.timestamp - start;
        if (elapsed > duration) elapsed = duration;
        uint256 initial = g.total * INITIAL_UNLOCK_BPS / 10_000;
        uint256 vested = initial + (g.total - initial) * elapsed / duration;
        return vested > g.claimed ? vested - g.claimed : 0;
    }

    function claim() external nonReentrant {
        uint256 amount = claimable(msg.sender);
        require(amount > 0, "nothing vested");
        grants[msg.sender].claimed += amount;
        outstanding -= amount;
        token.safeTransfer(msg.sender, amount);
        emit Claimed(msg.sender, amount);
    }

    /// @notice Called from a fresh wallet with no allocation of its own to receive a grant.
    function acceptMigration(address from) external {
        acceptsFrom[msg.sender] = from;
    }

    function migrate(address to) external {
        Grant memory g = grants[msg.sender];
        require(g.total > g.claimed, "no grant");
        require(acceptsFrom[to] == msg.sender && grants[to].total == 0, "bad target");
        delete acceptsFrom[to];
        grants[to] = g;
        delete grants[msg.sender];
        emit Migrated(msg.sender, to);
    }

    function sweep() external nonReentrant {
        require(block.timestamp >= registrationEnd, "registration open");
        token.safeTransfer(treasury, token.balanceOf(address(this)) - outstanding);
    }
}
