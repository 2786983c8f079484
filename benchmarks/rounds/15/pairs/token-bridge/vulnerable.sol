// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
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

library ECDSA {
    uint256 private constant HALF_ORDER = 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0;

    function recover(bytes32 digest, bytes calldata sig) internal pure returns (address signer) {
        require(sig.length == 65, "signature length");
        bytes32 s = bytes32(sig[32:64]);
        require(uint256(s) <= HALF_ORDER, "signature s");
        signer = ecrecover(digest, uint8(sig[64]), bytes32(sig[0:32]), s);
        require(signer != address(0), "signature invalid");
    }
}

/// @notice Lock-and-release bridge endpoint. One endpoint runs on each supported chain, all served
/// by the same committee, for a token that has the same decimals everywhere.
contract BridgeEndpoint is ReentrancyGuard {
    using TokenOps for IERC20;

    struct Message {
        uint256 srcChain;
        uint256 dstChain;
        uint256 nonce;
        address recipient;
        uint256 amount;
    }

    bytes32 private constant PROTOCOL = keccak256("BridgeEndpoint.Message.v1");

    IERC20 public immutable token;
    uint256 public immutable threshold;
    bytes32 public immutable networkId;

    uint256 public nextNonce;
    mapping(address => bool) public isAttester;
    mapping(uint256 => bool) public isRemote;
    mapping(uint256 => mapping(uint256 => bool)) public delivered;
    mapping(address => uint256) public owed;

    event Sent(bytes32 indexed digest, Message message);
    event Delivered(uint256 indexed srcChain, uint256 indexed nonce, address recipient, uint256 amount);
    event Collected(address indexed account, address to, uint256 amount);

    constructor(IERC20 token_, bytes32 networkId_, address[] memory attesters, uint256 threshold_, uint256[] memory remotes) {
        require(threshold_ * 2 > attesters.length && threshold_ <= attesters.length, "bad threshold");
        for (uint256 i; i < attesters.length; ++i) {
            require(attesters[i] != address(0) && !isAttester[attesters[i]], "bad attester");
            isAttester[attesters[i]] = true;
        }
        for (uint256 i; i < remotes.length; ++i) {
            require(remotes[i] != block.chainid, "bad remote");
            isRemote[remotes[i]] = true;
        }
        token = token_;
        networkId = networkId_;
        threshold = threshold_;
    }

    function send(uint256 dstChain, address recipient, uint256 amount) external nonReentrant {
        require(isRemote[dstChain], "unknown chain");
        require(recipient != address(0) && amount > 0, "empty transfer");
        token.pull(msg.sender, amount);
        Message memory m = Message(block.chainid, dstChain, nextNonce++, recipient, amount);
        emit Sent(digestOf(m), m);
    }

    /// @param signatures Committee signatures in ascending order of signer address.
    function deliver(Message calldata m, bytes[] calldata signatures) external nonReentrant {
        require(isRemote[m.srcChain], "unknown chain");
        require(!delivered[m.srcChain][m.nonce], "already delivered");
        _verify(digestOf(m), signatures);
        delivered[m.srcChain][m.nonce] = true;
        owed[m.recipient] += m.amount;
        emit Delivered(m.srcChain, m.nonce, m.recipient, m.amount);
    }

    /// @notice Collects delivered tokens, in part if local liquidity is being rebalanced.
    function collect(address to, uint256 amount) external nonReentrant {
        require(to != address(0), "zero recipient");
        owed[msg.sender] -= amount;
        token.push(to, amount);
        emit Collected(msg.sender, to, amount);
    }

    /// @notice Forwards an uncollected balance to another chain.
    function forward(uint256 dstChain, address recipient, uint256 amount) external nonReentrant {
        require(isRemote[dstChain], "unknown chain");
        require(recipient != address(0) && amount > 0, "empty transfer");
        owed[msg.sender] -= amount;
        Message memory m = Message(block.chainid, dstChain, nextNonce++, recipient, amount);
        emit Sent(digestOf(m), m);
    }

    function digestOf(Message memory m) public view returns (bytes32) {
        bytes32 inner = keccak256(abi.encode(PROTOCOL, networkId, m));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", inner));
    }

    function _verify(bytes32 digest, bytes[] calldata signatures) private view {
        require(signatures.length >= threshold, "too few signatures");
        address previous;
        for (uint256 i; i < signatures.length; ++i) {
            address signer = ECDSA.recover(digest, signatures[i]);
            require(signer > previous && isAttester[signer], "bad signer");
            previous = signer;
        }
    }
}
