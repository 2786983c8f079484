// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IRandomnessCoordinator {
    /// @dev Answered in a later transaction through rawFulfillRandomWords.
    function requestRandomWords(bytes32 keyHash, uint64 subId, uint16 confirmations, uint32 gasLimit, uint32 words)
        external
        returns (uint256 requestId);
}

contract Jackpot {
    struct Entry {
        address buyer;
        uint256 upTo;
    }

    struct Round {
        uint256 closesAt;
        uint256 tickets;
        uint256 winningTicket;
        bool requested;
        bool drawn;
        bool paid;
    }

    uint256 public constant TICKET_PRICE = 0.01 ether;
    uint256 public constant ROUND_LENGTH = 1 days;
    IRandomnessCoordinator public immutable coordinator;
    bytes32 public immutable keyHash;
    uint64 public immutable subId;
    uint256 public current;
    mapping(uint256 => Round) public rounds;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => uint256) public roundOfRequest;

    constructor(IRandomnessCoordinator coordinator_, bytes32 keyHash_, uint64 subId_) {
        coordinator = coordinator_;
        keyHash = keyHash_;
        subId = subId_;
        _openRound();
    }

    function buyTickets(uint256 id, uint256 count) external payable {
        Round storage r = rounds[id];
        require(r.closesAt != 0 && !r.requested, "not open");
        require(count > 0 && msg.value == count * TICKET_PRICE, "payment");
        r.tickets += count;
        entries[id].push(Entry(msg.sender, r.tickets));
    }

    function draw() external {
        uint256 id = current;
        Round storage r = rounds[id];
        require(block.timestamp >= r.closesAt && r.tickets > 0, "too early");
        r.requested = true;
        _openRound();
        roundOfRequest[coordinator.requestRandomWords(keyHash, subId, 20, 200_000, 1)] = id;
    }

    function rawFulfillRandomWords(uint256 requestId, uint256[] calldata words) external {
        require(msg.sender == address(coordinator), "not coordinator");
        Round storage r = rounds[roundOfRequest[requestId]];
        if (!r.requested || r.drawn) return;
        r.winningTicket = words[0] % r.tickets;
        r.drawn = true;
    }

    function claim(uint256 id, uint256 index, address to) external {
        Round storage r = rounds[id];
        require(r.drawn && !r.paid, "not claimable");
        Entry memory e = entries[id][index];
        uint256 from = index == 0 ? 0 : entries[id][index - 1].upTo;
        require(e.buyer == msg.sender && r.winningTicket >= from && r.winningTicket < e.upTo, "not winner");
        r.paid = true;
        (bool ok,) = to.call{value: r.tickets * TICKET_PRICE}("");
        require(ok, "send");
    }

    function _openRound() internal {
        rounds[++current].closesAt = block.timestamp + ROUND_LENGTH;
    }
}
