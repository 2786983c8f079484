// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    address[] players;

    function draw() external view returns (address) {
        uint256 seed = uint256(keccak256(abi.encode(block.timestamp, msg.sender)));
        return players[seed % players.length];
    }
}

contract Passed {
    function timeOfDay() external view returns (uint256) {
        return block.timestamp % 1 days;
    }
}
