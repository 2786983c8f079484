// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IMessageReceiver {
    struct Delivery {
        bytes32 id;
        uint64 chain;
        bytes sender;
        bytes data;
    }

    function ccipReceive(Delivery calldata delivery) external;
}

/// Both ends of a message service, on one chain. Anyone may send, and each message names its sender.
contract MessageRouter {
    uint64 public constant REMOTE_CHAIN = 10;
    uint256 public count;

    function getFee(uint64, address, bytes calldata) external pure returns (uint256) {
        return 0;
    }

    function send(uint64, address, bytes calldata) external payable returns (bytes32) {
        return bytes32(++count);
    }

    function sendFromRemote(IMessageReceiver target, bytes calldata data) external {
        target.ccipReceive(IMessageReceiver.Delivery(bytes32(++count), REMOTE_CHAIN, abi.encode(msg.sender), data));
    }
}
