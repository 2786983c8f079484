// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract RelayedTokenWallet {
    struct Request {
        address from;
        address to;
        uint256 amount;
        uint256 fee;
        uint256 deadline;
    }

    IERC20 public immutable token;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public nonces;

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        balanceOf[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount), "transfer");
    }

    function skipNonce() external {
        nonces[msg.sender]++;
    }

    function transferBySig(Request calldata q, uint8 v, bytes32 r, bytes32 s) external {
        require(block.timestamp <= q.deadline, "expired");
        bytes32 body = keccak256(abi.encode(q.from, q.to, q.amount, q.fee, nonces[q.from]++, q.deadline));
        bytes32 domain = keccak256(abi.encode(block.chainid, address(this)));
        address signer = ecrecover(keccak256(abi.encodePacked("\x19\x01", domain, body)), v, r, s);
        require(signer != address(0) && signer == q.from, "signature");
        balanceOf[q.from] -= q.amount + q.fee;
        balanceOf[msg.sender] += q.fee;
        require(token.transfer(q.to, q.amount), "transfer");
    }
}
