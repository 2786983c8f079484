// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// Native asset bridge, deployed on each supported chain and served by one committee.
contract ValidatorBridge {
    struct Release {
        uint256 sourceChain;
        uint256 nonce;
        address recipient;
        uint256 amount;
    }
    mapping(address => bool) public isValidator;
    mapping(uint256 => bool) public supported;
    mapping(uint256 => mapping(uint256 => bool)) public released;
    uint256 public immutable threshold;
    uint256 public nextNonce;
    bool public paused;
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

    event Locked(uint256 indexed nonce, uint256 destination, address recipient, uint256 amount);
    event Released(uint256 indexed sourceChain, uint256 indexed nonce);

    constructor(address[] memory validators, uint256 t) {
        require(t > validators.length / 2 && t <= validators.length, "threshold");
        for (uint256 i; i < validators.length; i++) {
            isValidator[validators[i]] = true;
        }
        threshold = t;
    }

    function setSupported(uint256 chain, bool on) external onlyOwner {
        supported[chain] = on;
    }

    function setPaused(bool value) external onlyOwner {
        paused = value;
    }

    function fund() external payable onlyOwner {}

    function lock(uint256 destination, address recipient) external payable {
        require(!paused && supported[destination], "unavailable");
        require(msg.value > 0 && recipient != address(0), "bad transfer");
        emit Locked(nextNonce++, destination, recipient, msg.value);
    }

    function release(Release calldata r, bytes[] calldata sigs) external nonReentrant {
        require(!paused && supported[r.sourceChain], "unavailable");
        require(!released[r.sourceChain][r.nonce], "released");
        require(sigs.length >= threshold, "quorum");
        bytes32 inner = keccak256(abi.encode(r));
        bytes32 digest = keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", inner));
        address last;
        for (uint256 i; i < sigs.length; i++) {
            address signer = _recover(digest, sigs[i]);
            require(signer > last && isValidator[signer], "signer");
            last = signer;
        }
        released[r.sourceChain][r.nonce] = true;
        _sendEth(r.recipient, r.amount);
        emit Released(r.sourceChain, r.nonce);
    }

    function _recover(bytes32 digest, bytes calldata sig) internal pure returns (address signer) {
        require(sig.length == 65, "bad length");
        bytes32 s = bytes32(sig[32:64]);
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "bad s");
        signer = ecrecover(digest, uint8(sig[64]), bytes32(sig[0:32]), s);
        require(signer != address(0), "bad signature");
    }

    function _sendEth(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
