// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// Checks an eight-decimal price feed and keeps its answer, as wei for one whole token.
contract RateKeeper {
    uint256 public constant HEARTBEAT = 60 minutes;

    IAggregator public immutable feed;
    uint256 public rate;

    event RateUpdated(uint256 rate);

    constructor(IAggregator feed_) {
        feed = feed_;
        update();
    }

    function update() public returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= HEARTBEAT, "feed is down");
        rate = uint256(answer) * 1e10;
        emit RateUpdated(rate);
        return rate;
    }
}
