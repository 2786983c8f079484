// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IMailbox {
    function dispatch(uint32 domain, address recipient, bytes calldata body) external payable;
}

/// @notice Lock-and-release gateway. Large inbound transfers wait out a holding period.
contract BridgeGateway {
    struct Held {
        uint32 origin;
        address sender;
        address recipient;
        uint256 amount;
        uint256 releaseAt;
    }

    uint256 public constant HOLD_PERIOD = 12 hours;
    IERC20 public immutable token;
    IMailbox public immutable mailbox;
    address public immutable owner;
    uint256 public immutable instantLimit;
    mapping(uint32 => address) public peers;
    mapping(bytes32 => bool) public delivered;
    mapping(bytes32 => Held) public held;
    uint256 public outboundNonce;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_, IMailbox mailbox_, uint256 limit) {
        token = token_;
        mailbox = mailbox_;
        instantLimit = limit;
        owner = msg.sender;
    }

    function enrollPeer(uint32 domain, address peer) external {
        require(msg.sender == owner, "not owner");
        require(peers[domain] == address(0), "already enrolled");
        peers[domain] = peer;
    }

    function send(uint32 domain, address recipient, uint256 amount) external payable nonReentrant {
        require(recipient != address(0) && amount > 0, "bad transfer");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
        _dispatch(domain, msg.sender, recipient, amount);
    }

    function handle(uint32 origin, address peer, bytes calldata body) external nonReentrant {
        require(msg.sender == address(mailbox), "not mailbox");
        require(peer != address(0) && peers[origin] == peer, "unknown peer");
        (uint256 nonce, address sender, address recipient, uint256 amount) =
            abi.decode(body, (uint256, address, address, uint256));
        bytes32 id = keccak256(abi.encode(origin, nonce));
        require(!delivered[id], "already delivered");
        delivered[id] = true;
        if (amount > instantLimit || amount > token.balanceOf(address(this))) {
            held[id] = Held(origin, sender, recipient, amount, block.timestamp + HOLD_PERIOD);
        } else {
            require(token.transfer(recipient, amount), "transfer failed");
        }
    }

    function release(bytes32 id) external nonReentrant {
        Held memory h = held[id];
        require(h.amount > 0, "unknown transfer");
        require(block.timestamp >= h.releaseAt, "still held");
        delete held[id];
        require(token.transfer(h.recipient, h.amount), "transfer failed");
    }

    function returnToSender(bytes32 id) external payable nonReentrant {
        Held memory h = held[id];
        require(h.amount > 0, "unknown transfer");
        require(msg.sender == h.recipient, "not recipient");
        delete held[id];
        _dispatch(h.origin, h.recipient, h.sender, h.amount);
    }

    function _dispatch(uint32 domain, address from, address to, uint256 amount) private {
        require(peers[domain] != address(0), "unsupported domain");
        mailbox.dispatch{value: msg.value}(domain, peers[domain], abi.encode(++outboundNonce, from, to, amount));
    }
}
