// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IRandomness {
    function requestWord() external returns (uint256 requestId);
}

contract WeeklyRaffle {
    struct Entry {
        address player;
        uint256 upTo;
    }

    struct Round {
        uint256 closesAt;
        uint256 tickets;
        bool requested;
        bool drawn;
        bool paid;
        uint256 winningTicket;
    }
    uint256 public constant PRICE = 0.1 ether;
    IRandomness public immutable vrf;
    uint256 public current;
    mapping(uint256 => Round) public rounds;
    mapping(uint256 => Entry[]) public entries;
    uint256 public pendingRequest;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Entered(uint256 indexed round, address indexed player, uint256 count);
    event Drawn(uint256 indexed round, uint256 ticket);

    constructor(IRandomness v) {
        vrf = v;
        rounds[0].closesAt = block.timestamp + 7 days;
    }

    function enter(uint256 count) external payable {
        Round storage r = rounds[current];
        require(!r.drawn, "closed");
        require(count > 0 && msg.value == count * PRICE, "bad payment");
        r.tickets += count;
        entries[current].push(Entry(msg.sender, r.tickets));
        emit Entered(current, msg.sender, count);
    }

    function draw() external nonReentrant {
        Round storage r = rounds[current];
        require(block.timestamp >= r.closesAt && !r.requested, "not ready");
        require(r.tickets > 0, "empty");
        r.requested = true;
        pendingRequest = vrf.requestWord();
    }

    function fulfill(uint256 requestId, uint256 word) external {
        require(msg.sender == address(vrf), "not coordinator");
        Round storage r = rounds[current];
        require(r.requested && requestId == pendingRequest, "unknown request");
        r.drawn = true;
        r.winningTicket = word % r.tickets;
        emit Drawn(current, r.winningTicket);
        current++;
        rounds[current].closesAt = block.timestamp + 7 days;
    }

    function claim(uint256 round, uint256 index, address to) external nonReentrant {
        Round storage r = rounds[round];
        require(r.drawn && !r.paid, "unavailable");
        Entry memory e = entries[round][index];
        uint256 from = index == 0 ? 0 : entries[round][index - 1].upTo;
        require(e.player == msg.sender, "not player");
        require(r.winningTicket >= from && r.winningTicket < e.upTo, "not winner");
        r.paid = true;
        _sendEth(to, r.tickets * PRICE);
    }

    function _sendEth(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
