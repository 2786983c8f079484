// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IBridgedToken {
    function mint(address to, uint256 amount) external;
    function burnFrom(address from, uint256 amount) external;
}

interface IMailbox {
    /// @dev Delivers each message exactly once; reverted deliveries can be retried.
    function dispatch(uint32 dstChain, address peer, bytes calldata body, address refundTo) external payable;
}

/// @title Burn-and-mint bridge with a daily inbound limit
contract TokenBridge is ReentrancyGuard {
    struct Queued {
        address recipient;
        uint256 amount;
        uint256 releaseAt;
    }

    uint256 public constant WINDOW = 1 days;

    IBridgedToken public immutable token;
    IMailbox public immutable mailbox;
    address public immutable admin;
    uint256 public immutable dailyLimit;

    bool public paused;
    uint256 private storedCapacity;
    uint256 private capacityUpdatedAt;
    mapping(uint32 => address) public peers;
    mapping(uint32 => uint64) public outboundNonce;
    mapping(bytes32 => Queued) public queue;

    event Sent(uint32 indexed dstChain, uint64 nonce, address recipient, uint256 amount);
    event Delayed(bytes32 indexed key, uint32 srcChain, address recipient, uint256 amount);
    event Delivered(address indexed recipient, uint256 amount);

    modifier onlyAdmin() {
        require(msg.sender == admin, "not admin");
        _;
    }

    modifier whenLive() {
        require(!paused, "paused");
        _;
    }

    constructor(IBridgedToken token_, IMailbox mailbox_, uint256 dailyLimit_) {
        token = token_;
        mailbox = mailbox_;
        dailyLimit = dailyLimit_;
        storedCapacity = dailyLimit_;
        capacityUpdatedAt = block.timestamp;
        admin = msg.sender;
    }

    function addPeer(uint32 chain, address peer) external onlyAdmin {
        require(peers[chain] == address(0) && peer != address(0), "bad peer");
        peers[chain] = peer;
    }

    function setPaused(bool value) external onlyAdmin {
        paused = value;
    }

    function capacity() public view returns (uint256) {
        uint256 refilled = storedCapacity + dailyLimit * (block.timestamp - capacityUpdatedAt) / WINDOW;
        return refilled > dailyLimit ? dailyLimit : refilled;
    }

    function send(uint32 dstChain, address recipient, uint256 amount) external payable nonReentrant whenLive {
        require(peers[dstChain] != address(0), "unknown chain");
        require(recipient != address(0) && amount > 0, "bad transfer");
        uint64 nonce = ++outboundNonce[dstChain];
        token.burnFrom(msg.sender, amount);
        mailbox.dispatch{value: msg.value}(dstChain, peers[dstChain], abi.encode(nonce, recipient, amount), msg.sender);
        emit Sent(dstChain, nonce, recipient, amount);
    }

    function onMessage(uint32 srcChain, address sender, bytes calldata body) external nonReentrant whenLive {
        require(msg.sender == address(mailbox), "not mailbox");
        require(sender != address(0) && sender == peers[srcChain], "not peer");
        (uint64 nonce, address recipient, uint256 amount) = abi.decode(body, (uint64, address, uint256));
        uint256 available = capacity();
        if (amount > available) {
            bytes32 key = keccak256(abi.encode(srcChain, nonce, recipient));
            queue[key] = Queued(recipient, amount, block.timestamp + WINDOW);
            emit Delayed(key, srcChain, recipient, amount);
            return;
        }
        storedCapacity = available - amount;
        capacityUpdatedAt = block.timestamp;
        token.mint(recipient, amount);
        emit Delivered(recipient, amount);
    }

    function release(bytes32 key) external nonReentrant whenLive {
        Queued memory q = queue[key];
        require(q.amount > 0 && block.timestamp >= q.releaseAt, "not releasable");
        delete queue[key];
        token.mint(q.recipient, q.amount);
        emit Delivered(q.recipient, q.amount);
    }
}
