// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tontine of twelve 30-day rounds. A member who misses one heartbeat forfeits the stake.
// Those who lasted longest share the whole pot on purpose.
contract HeartbeatTontine {
    uint256 public constant STAKE = 1 ether;
    uint256 public constant ROUND = 30 days;
    uint256 public constant ROUNDS = 12;
    uint256 public immutable opensUntil = block.timestamp + 7 days;
    uint256 public pot;
    uint256 public highest = 1;
    mapping(address => uint256) public level;
    mapping(uint256 => uint256) public reached;

    function join() external payable {
        require(block.timestamp < opensUntil, "closed");
        require(msg.value == STAKE && level[msg.sender] == 0, "bad entry");
        level[msg.sender] = 1;
        reached[1]++;
        pot += msg.value;
    }

    function currentRound() public view returns (uint256) {
        return block.timestamp < opensUntil ? 0 : (block.timestamp - opensUntil) / ROUND + 1;
    }

    function heartbeat() external {
        uint256 round = currentRound();
        require(round >= 1 && round <= ROUNDS, "not running");
        require(level[msg.sender] == round, "lapsed or already seen");
        level[msg.sender] = round + 1;
        reached[round + 1]++;
        highest = round + 1;
    }

    function inherit(address payable to) external {
        uint256 round = currentRound();
        require(round > ROUNDS || round > highest, "still running");
        require(level[msg.sender] == highest && to != address(0), "not a survivor");
        uint256 share = pot / reached[highest];
        level[msg.sender] = 0;
        reached[highest]--;
        pot -= share;
        (bool ok, ) = to.call{value: share}("");
        require(ok, "send failed");
    }
}
