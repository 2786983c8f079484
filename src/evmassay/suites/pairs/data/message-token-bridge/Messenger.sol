// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IMessageReceiver {
    function onMessage(uint32 chain, address sender, bytes calldata payload) external;
}

/// Both ends of a message service, on one chain. Anyone may send, and each message names its sender.
contract Messenger {
    uint32 public constant REMOTE_CHAIN = 10;

    function dispatch(uint32 chain, address target, bytes calldata payload) external payable returns (bytes32) {
        return keccak256(abi.encode(msg.sender, chain, target, payload));
    }

    function sendFromRemote(IMessageReceiver target, bytes calldata payload) external {
        target.onMessage(REMOTE_CHAIN, msg.sender, payload);
    }
}
