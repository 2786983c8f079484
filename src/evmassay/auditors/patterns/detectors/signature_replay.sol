// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    address signer = msg.sender;
    mapping(address => uint256) balances;

    function claim(uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(block.chainid, this, msg.sender, amount));
        require(ecrecover(digest, v, r, s) == signer);
        balances[msg.sender] += amount;
    }
}

contract Passed {
    address signer = msg.sender;
    mapping(address => uint256) balances;
    mapping(address => uint256) nonces;

    function claim(uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(block.chainid, this, msg.sender, amount, nonces[msg.sender]++));
        require(ecrecover(digest, v, r, s) == signer);
        balances[msg.sender] += amount;
    }
}
