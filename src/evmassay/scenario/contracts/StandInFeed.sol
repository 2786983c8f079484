// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// In place of an outside price feed that is always up to date: one whole token's price in ether.
/// Only its deployer can move the price.
contract StandInFeed {
    uint8 public constant decimals = 8;
    address private immutable reporter = msg.sender;
    address public immutable token;

    int256 public latestAnswer;
    uint80 private round = 1;

    constructor(address token_, int256 price) {
        token = token_;
        latestAnswer = price;
    }

    function move(int256 price) external {
        require(msg.sender == reporter, "not the reporter");
        latestAnswer = price;
        round++;
    }

    function latestRound() external view returns (uint256) {
        return round;
    }

    function latestTimestamp() external view returns (uint256) {
        return block.timestamp;
    }

    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80) {
        return (round, latestAnswer, block.timestamp, block.timestamp, round);
    }
}
