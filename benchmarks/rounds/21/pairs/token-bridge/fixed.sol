// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// One gateway per supported chain, all served by the same validator committee.
contract BridgeGateway {
    struct Transfer {
        uint256 sourceChain;
        uint256 destChain;
        uint256 nonce;
        address recipient;
        uint256 amount;
    }
    struct Signature { uint8 v; bytes32 r; bytes32 s; }

    bytes32 public constant DOMAIN = keccak256("BridgeGateway.Transfer.v1");
    IERC20 public immutable token;
    address public immutable admin;
    uint256 public immutable threshold;
    uint256 public outboundNonce;
    bool public paused;
    mapping(address => bool) public isValidator;
    mapping(uint256 => bool) public supportedChain;
    mapping(uint256 => mapping(uint256 => bool)) public processed;

    event Sent(Transfer transfer);
    event Released(uint256 indexed sourceChain, uint256 indexed nonce);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_, address[] memory validators, uint256 threshold_) {
        require(threshold_ > validators.length / 2 && threshold_ <= validators.length, "bad threshold");
        for (uint256 i; i < validators.length; ++i) {
            require(validators[i] != address(0) && !isValidator[validators[i]], "bad validator");
            isValidator[validators[i]] = true;
        }
        token = token_;
        threshold = threshold_;
        admin = msg.sender;
    }

    function addChain(uint256 chainId) external {
        require(msg.sender == admin, "not admin");
        require(chainId != block.chainid, "local chain");
        supportedChain[chainId] = true;
    }

    function setPaused(bool value) external {
        require(msg.sender == admin, "not admin");
        paused = value;
    }

    function send(uint256 destChain, address recipient, uint256 amount) external nonReentrant {
        require(!paused, "paused");
        require(supportedChain[destChain], "unsupported chain");
        require(recipient != address(0) && amount != 0, "bad transfer");
        uint256 held = token.balanceOf(address(this));
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
        uint256 received = token.balanceOf(address(this)) - held;
        emit Sent(Transfer(block.chainid, destChain, outboundNonce++, recipient, received));
    }

    function release(Transfer calldata t, Signature[] calldata sigs) external nonReentrant {
        require(!paused, "paused");
        require(supportedChain[t.sourceChain], "unsupported chain");
        require(t.destChain == block.chainid, "wrong chain");
        require(!processed[t.sourceChain][t.nonce], "processed");
        _verify(keccak256(abi.encode(DOMAIN, t)), sigs);
        processed[t.sourceChain][t.nonce] = true;
        require(token.transfer(t.recipient, t.amount), "transfer failed");
        emit Released(t.sourceChain, t.nonce);
    }

    function _verify(bytes32 payload, Signature[] calldata sigs) internal view {
        require(sigs.length >= threshold, "below threshold");
        bytes32 digest = keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", payload));
        address last;
        for (uint256 i; i < sigs.length; ++i) {
            address signer = ecrecover(digest, sigs[i].v, sigs[i].r, sigs[i].s);
            require(signer > last && isValidator[signer], "bad signer");
            last = signer;
        }
    }
}
