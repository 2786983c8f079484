// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IBridgedToken {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IMailbox {
    /// @dev Messages are delivered exactly once; the nonce is unique per source chain.
    function dispatch(uint32 destination, address target, bytes calldata body, address refundTo) external payable;
}

contract TokenGateway {
    struct Delivery {
        address sender;
        address recipient;
        uint256 amount;
        uint256 releaseAt;
    }

    IBridgedToken public immutable token;
    IMailbox public immutable mailbox;
    address public immutable admin;
    uint32 public immutable localChain;
    uint256 public immutable dailyLimit;
    mapping(uint32 => address) public peers;
    mapping(uint256 => uint256) public mintedOnDay;
    mapping(bytes32 => Delivery) public deferred;

    event Deferred(uint32 indexed source, uint64 indexed nonce, uint256 amount);

    constructor(IBridgedToken token_, IMailbox mailbox_, uint32 chain, uint256 limit) {
        token = token_;
        mailbox = mailbox_;
        localChain = chain;
        dailyLimit = limit;
        admin = msg.sender;
    }

    function addPeer(uint32 chain, address peer) external {
        require(msg.sender == admin, "not admin");
        require(chain != localChain && peers[chain] == address(0), "chain");
        peers[chain] = peer;
    }

    function send(uint32 destination, address recipient, uint256 amount) external payable {
        require(recipient != address(0) && amount > 0, "input");
        token.burn(msg.sender, amount);
        _dispatch(destination, msg.sender, recipient, amount);
    }

    function handle(uint32 source, address from, uint64 nonce, bytes calldata body) external {
        require(msg.sender == address(mailbox), "not mailbox");
        require(from != address(0) && from == peers[source], "not peer");
        (address sender, address recipient, uint256 amount) = abi.decode(body, (address, address, uint256));
        uint256 day = block.timestamp / 1 days;
        if (mintedOnDay[day] + amount > dailyLimit) {
            deferred[_key(source, nonce)] = Delivery(sender, recipient, amount, block.timestamp + 1 days);
            emit Deferred(source, nonce, amount);
            return;
        }
        mintedOnDay[day] += amount;
        token.mint(recipient, amount);
    }

    function release(uint32 source, uint64 nonce) external {
        Delivery memory d = deferred[_key(source, nonce)];
        require(d.amount > 0 && block.timestamp >= d.releaseAt, "not ready");
        delete deferred[_key(source, nonce)];
        token.mint(d.recipient, d.amount);
    }

    function returnToSender(uint32 source, uint64 nonce) external payable {
        Delivery memory d = deferred[_key(source, nonce)];
        require(d.amount > 0 && msg.sender == d.recipient, "not recipient");
        delete deferred[_key(source, nonce)];
        _dispatch(source, d.recipient, d.sender, d.amount);
    }

    function _dispatch(uint32 chain, address sender, address recipient, uint256 amount) internal {
        require(peers[chain] != address(0), "no peer");
        mailbox.dispatch{value: msg.value}(chain, peers[chain], abi.encode(sender, recipient, amount), msg.sender);
    }

    function _key(uint32 chain, uint64 nonce) internal pure returns (bytes32) {
        return keccak256(abi.encode(chain, nonce));
    }
}
