// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IRandomness {
    /// Answers in a later transaction through fulfill.
    function request() external returns (uint256 requestId);
}

contract Raffle {
    struct Entry {
        address buyer;
        uint256 upTo;
    }

    struct Round {
        uint256 drawAfter;
        uint256 tickets;
        uint256 winning;
        bool requested;
        bool settled;
        bool paid;
    }

    uint256 public constant PRICE = 0.01 ether;
    IRandomness public immutable coordinator;
    uint256 public current;
    mapping(uint256 => Round) public rounds;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => uint256) public roundOfRequest;

    event Bought(uint256 indexed round, address indexed buyer, uint256 entry, uint256 count);
    event Drawn(uint256 indexed round, uint256 ticket);

    constructor(IRandomness coordinator_) {
        coordinator = coordinator_;
        _next();
    }

    function buy(uint256 round, uint256 count) external payable {
        Round storage r = rounds[round];
        require(round == current && !r.settled, "closed");
        require(count > 0 && msg.value == count * PRICE, "bad payment");
        r.tickets += count;
        entries[round].push(Entry(msg.sender, r.tickets));
        emit Bought(round, msg.sender, entries[round].length - 1, count);
    }

    function draw() external {
        Round storage r = rounds[current];
        require(block.timestamp >= r.drawAfter && !r.requested, "not ready");
        if (r.tickets == 0) {
            r.drawAfter = block.timestamp + 1 days;
            return;
        }
        r.requested = true;
        roundOfRequest[coordinator.request()] = current;
    }

    function fulfill(uint256 requestId, uint256 word) external {
        require(msg.sender == address(coordinator), "not coordinator");
        require(roundOfRequest[requestId] == current, "unknown request");
        Round storage r = rounds[current];
        r.winning = word % r.tickets;
        r.settled = true;
        emit Drawn(current, r.winning);
        _next();
    }

    function claim(uint256 round, uint256 index, address to) external {
        Round storage r = rounds[round];
        require(r.settled && !r.paid, "not claimable");
        Entry memory e = entries[round][index];
        uint256 from = index == 0 ? 0 : entries[round][index - 1].upTo;
        require(e.buyer == msg.sender && r.winning >= from && r.winning < e.upTo, "not winner");
        r.paid = true;
        (bool ok,) = to.call{value: r.tickets * PRICE}("");
        require(ok, "send failed");
    }

    function _next() private {
        rounds[++current].drawAfter = block.timestamp + 1 days;
    }
}
