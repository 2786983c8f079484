// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract BridgeEscrow {
    IERC20 public immutable token;
    address public immutable attester;
    uint256 public immutable remoteChain;
    uint256 public outboundNonce;
    mapping(bytes32 => bool) public processed;

    event Locked(uint256 indexed nonce, address indexed sender, address recipient, uint256 amount);
    event Released(uint256 indexed nonce, address indexed recipient, uint256 amount);

    constructor(IERC20 token_, address attester_, uint256 remoteChain_) {
        require(attester_ != address(0), "zero address");
        token = token_;
        attester = attester_;
        remoteChain = remoteChain_;
    }

    function lock(address recipient, uint256 amount) external {
        require(recipient != address(0) && amount > 0, "bad transfer");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
        emit Locked(outboundNonce++, msg.sender, recipient, amount);
    }

    function digest(uint256 nonce, address recipient, uint256 amount) public view returns (bytes32) {
        bytes32 inner = keccak256(abi.encode(remoteChain, block.chainid, address(this), nonce, recipient, amount));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", inner));
    }

    function release(uint256 nonce, address recipient, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(digest(nonce, recipient, amount), v, r, s) == attester, "bad attestation");
        bytes32 key = keccak256(abi.encode(nonce, v, r, s));
        require(!processed[key], "processed");
        processed[key] = true;
        require(token.transfer(recipient, amount), "transfer failed");
        emit Released(nonce, recipient, amount);
    }
}
