// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IRandomness {
    /// @dev Subscription-funded. Answers each request once, in a later transaction.
    function requestRandomWord() external returns (uint256 requestId);
}

/// @notice Rolling winner-takes-all draws.
contract Jackpot {
    enum Phase { Open, Drawing, Drawn, Paid }
    struct Entry { address player; uint256 upTo; }
    struct Round { Phase phase; uint256 drawAfter; uint256 tickets; uint256 winningTicket; }

    uint256 public constant TICKET_PRICE = 0.1 ether;
    IRandomness public immutable coordinator;
    uint256 public current;
    mapping(uint256 => Round) public rounds;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => uint256) public roundOfRequest;

    event Entered(uint256 indexed round, address indexed player, uint256 count);
    event Drawn(uint256 indexed round, uint256 winningTicket);

    constructor(IRandomness coordinator_) {
        coordinator = coordinator_;
        _openNext();
    }

    function enter(uint256 id, uint256 count) external payable {
        Round storage r = rounds[id];
        require(id != 0 && id <= current, "no round");
        require(r.phase < Phase.Drawn, "closed");
        require(count > 0 && msg.value == count * TICKET_PRICE, "payment");
        r.tickets += count;
        entries[id].push(Entry(msg.sender, r.tickets));
        emit Entered(id, msg.sender, count);
    }

    function draw() external {
        uint256 id = current;
        Round storage r = rounds[id];
        require(block.timestamp >= r.drawAfter && r.tickets > 0, "not ready");
        r.phase = Phase.Drawing;
        _openNext();
        roundOfRequest[coordinator.requestRandomWord()] = id;
    }

    function fulfillRandomWord(uint256 requestId, uint256 word) external {
        require(msg.sender == address(coordinator), "not coordinator");
        uint256 id = roundOfRequest[requestId];
        Round storage r = rounds[id];
        if (r.phase != Phase.Drawing) return;
        r.phase = Phase.Drawn;
        r.winningTicket = word % r.tickets;
        emit Drawn(id, r.winningTicket);
    }

    function claim(uint256 id, uint256 index, address to) external {
        Round storage r = rounds[id];
        require(r.phase == Phase.Drawn, "not drawn");
        Entry memory e = entries[id][index];
        uint256 first = index == 0 ? 0 : entries[id][index - 1].upTo;
        require(e.player == msg.sender && r.winningTicket >= first && r.winningTicket < e.upTo, "not winner");
        r.phase = Phase.Paid;
        (bool ok,) = to.call{value: r.tickets * TICKET_PRICE}("");
        require(ok, "send failed");
    }

    function _openNext() internal {
        rounds[++current].drawAfter = block.timestamp + 1 days;
    }
}
