// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Savings pots that open on a date of the saver's choosing, or earlier with the consent of a friend.
contract GoalSavings {
    struct Pot {
        address saver;
        address friend;
        uint64 opensAt;
        uint256 saved;
    }

    uint256 public constant LONGEST_TERM = 730 days;

    uint256 public totalSaved;
    uint256 public potCount;
    mapping(uint256 => Pot) public pots;

    event Started(uint256 indexed potId, address indexed saver, uint64 opensAt);
    event Added(uint256 indexed potId, uint256 amount);
    event OpenedEarly(uint256 indexed potId);
    event Emptied(uint256 indexed potId, uint256 amount);

    function start(uint64 term, address friend) external payable returns (uint256 potId) {
        require(term <= LONGEST_TERM, "term too long");
        potId = potCount++;
        uint64 opensAt = uint64(block.timestamp) + term;
        pots[potId] = Pot(msg.sender, friend, opensAt, 0);
        emit Started(potId, msg.sender, opensAt);
        _add(potId);
    }

    function addTo(uint256 potId) external payable {
        require(pots[potId].saver == msg.sender, "not your pot");
        _add(potId);
    }

    function openEarly(uint256 potId) external {
        require(pots[potId].friend == msg.sender, "not the friend");
        pots[potId].opensAt = uint64(block.timestamp);
        emit OpenedEarly(potId);
    }

    function empty(uint256 potId) external {
        Pot memory pot = pots[potId];
        require(pot.saver == msg.sender, "not your pot");
        require(block.timestamp >= pot.opensAt, "not open yet");
        require(isBacked(), "books out of balance");
        delete pots[potId];
        totalSaved -= pot.saved;
        emit Emptied(potId, pot.saved);
        (bool sent,) = msg.sender.call{value: pot.saved}("");
        require(sent, "payment failed");
    }

    function isBacked() public view returns (bool) {
        return address(this).balance == totalSaved;
    }

    function _add(uint256 potId) private {
        pots[potId].saved += msg.value;
        totalSaved += msg.value;
        emit Added(potId, msg.value);
    }
}
