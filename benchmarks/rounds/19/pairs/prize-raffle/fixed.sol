// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IRandomness {
    function requestRandomWord() external returns (uint256 requestId);
}

/// @notice Recurring raffle. The winner takes the pot of the round.
contract PrizeRaffle {
    struct Entry {
        address player;
        uint256 firstTicket;
        uint256 count;
    }

    struct Round {
        uint256 drawAfter;
        uint256 tickets;
        uint256 winningTicket;
        bool requested;
        bool drawn;
        bool paid;
    }

    uint256 public constant TICKET_PRICE = 0.01 ether;
    uint256 public constant ROUND_LENGTH = 3 days;
    IRandomness public immutable coordinator;
    uint256 public currentRound = 1;
    mapping(uint256 => Round) public rounds;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => uint256) public roundOfRequest;

    event Drawn(uint256 indexed round, uint256 winningTicket);

    constructor(IRandomness coordinator_) {
        coordinator = coordinator_;
        rounds[1].drawAfter = block.timestamp + ROUND_LENGTH;
    }

    function enter(uint256 roundId, uint256 count) external payable {
        require(roundId == currentRound, "wrong round");
        Round storage r = rounds[roundId];
        require(!r.requested, "round closed");
        require(count > 0 && msg.value == count * TICKET_PRICE, "wrong payment");
        entries[roundId].push(Entry(msg.sender, r.tickets, count));
        r.tickets += count;
    }

    function requestDraw() external {
        Round storage r = rounds[currentRound];
        require(block.timestamp >= r.drawAfter, "too early");
        require(r.tickets > 0, "no entries");
        require(!r.requested, "already requested");
        r.requested = true;
        roundOfRequest[coordinator.requestRandomWord()] = currentRound;
    }

    function fulfillRandomWord(uint256 requestId, uint256 word) external {
        require(msg.sender == address(coordinator), "not coordinator");
        uint256 roundId = roundOfRequest[requestId];
        require(roundId == currentRound, "unknown request");
        delete roundOfRequest[requestId];
        Round storage r = rounds[roundId];
        r.drawn = true;
        r.winningTicket = word % r.tickets;
        rounds[++currentRound].drawAfter = block.timestamp + ROUND_LENGTH;
        emit Drawn(roundId, r.winningTicket);
    }

    function claim(uint256 roundId, uint256 index, address payable to) external {
        Round storage r = rounds[roundId];
        Entry memory e = entries[roundId][index];
        require(r.drawn && !r.paid, "not claimable");
        require(e.player == msg.sender, "not your entry");
        require(r.winningTicket >= e.firstTicket && r.winningTicket < e.firstTicket + e.count, "not the winner");
        r.paid = true;
        (bool ok,) = to.call{value: r.tickets * TICKET_PRICE}("");
        require(ok, "send failed");
    }
}
