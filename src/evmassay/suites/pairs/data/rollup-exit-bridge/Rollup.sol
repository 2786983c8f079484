// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IRollupBridge {
    function deposit(address to) external payable;
    function leafHash(address to, uint256 amount) external view returns (bytes32);
}

/// A rollup whose users leave as soon as they arrive. Each exit is a batch of its own.
contract Rollup {
    address public immutable sequencer = msg.sender;
    IRollupBridge public bridge;
    uint256 public batches;
    mapping(uint256 => bytes32) public finalizedExitRoot;

    function connect(IRollupBridge bridge_) external {
        require(msg.sender == sequencer && address(bridge) == address(0), "not allowed");
        bridge = bridge_;
    }

    /// The exit's index is its batch, and the rest of its tree is empty.
    function roundTrip() external payable returns (uint256 batch) {
        batch = batches++;
        bytes32 node = bridge.leafHash(msg.sender, msg.value);
        for (uint256 level; level < 32; ++level) {
            node = (batch >> level) & 1 == 1
                ? keccak256(abi.encodePacked(bytes32(0), node))
                : keccak256(abi.encodePacked(node, bytes32(0)));
        }
        finalizedExitRoot[batch] = node;
        bridge.deposit{value: msg.value}(msg.sender);
    }
}
