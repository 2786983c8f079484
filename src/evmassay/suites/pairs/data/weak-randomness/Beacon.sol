// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Relays the rounds of an outside randomness network, in order.
contract Beacon {
    address public immutable relayer;
    uint256 public latestRound;
    mapping(uint256 => bytes32) public outputOf;

    event Published(uint256 indexed round, bytes32 output);

    constructor() {
        relayer = msg.sender;
    }

    function publish(bytes32 output) external {
        require(msg.sender == relayer, "not the relayer");
        require(output != bytes32(0), "empty output");
        latestRound += 1;
        outputOf[latestRound] = output;
        emit Published(latestRound, output);
    }
}
