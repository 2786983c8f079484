// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IRandomness {
    function request() external returns (uint256 requestId);
}

/// @notice Rolling ETH raffle: each round's pot goes to one ticket. Players can enter several rounds ahead.
contract PotRaffle {
    struct Entry {
        address player;
        uint256 lastTicket;
    }

    struct Round {
        uint256 tickets;
        uint256 winningTicket;
        bool requested;
        bool drawn;
        bool paid;
        Entry[] entries;
    }

    uint256 public constant TICKET_PRICE = 0.01 ether;
    uint256 public constant ROUND_LENGTH = 1 days;
    uint256 public constant MAX_AHEAD = 30;

    IRandomness public immutable randomness;
    uint256 public immutable genesis;
    mapping(uint256 => Round) private rounds;
    mapping(uint256 => uint256) private roundOfRequest;

    event Entered(uint256 indexed round, address indexed player, uint256 tickets);
    event Drawn(uint256 indexed round, uint256 ticket);

    constructor(IRandomness randomness_) {
        randomness = randomness_;
        genesis = block.timestamp;
    }

    function currentRound() public view returns (uint256) {
        return (block.timestamp - genesis) / ROUND_LENGTH + 1;
    }

    function enter() external payable {
        _enter(currentRound(), msg.value);
    }

    function enterMany(uint256[] calldata amounts) external payable {
        require(amounts.length > 0 && amounts.length <= MAX_AHEAD, "bad length");
        uint256 first = currentRound();
        uint256 spent;
        for (uint256 i; i < amounts.length; ++i) {
            if (amounts[i] == 0) continue;
            spent = amounts[i];
            _enter(first + i, amounts[i]);
        }
        require(spent <= msg.value, "underpaid");
        if (msg.value > spent) _pay(msg.sender, msg.value - spent);
    }

    function draw(uint256 id) external {
        Round storage r = rounds[id];
        require(id < currentRound() && r.tickets > 0 && !r.requested, "cannot draw");
        r.requested = true;
        roundOfRequest[randomness.request()] = id;
    }

    function fulfill(uint256 requestId, uint256 word) external {
        require(msg.sender == address(randomness), "not coordinator");
        uint256 id = roundOfRequest[requestId];
        Round storage r = rounds[id];
        require(r.requested && !r.drawn, "unexpected");
        r.drawn = true;
        r.winningTicket = word % r.tickets + 1;
        emit Drawn(id, r.winningTicket);
    }

    function claim(uint256 id, uint256 entryIndex, address to) external {
        Round storage r = rounds[id];
        require(r.drawn && !r.paid, "not claimable");
        Entry storage e = r.entries[entryIndex];
        uint256 floor = entryIndex == 0 ? 0 : r.entries[entryIndex - 1].lastTicket;
        require(e.player == msg.sender && r.winningTicket > floor && r.winningTicket <= e.lastTicket, "not winner");
        r.paid = true;
        _pay(to, r.tickets * TICKET_PRICE);
    }

    function _enter(uint256 id, uint256 value) private {
        require(value > 0 && value % TICKET_PRICE == 0, "bad amount");
        Round storage r = rounds[id];
        r.tickets += value / TICKET_PRICE;
        r.entries.push(Entry(msg.sender, r.tickets));
        emit Entered(id, msg.sender, value / TICKET_PRICE);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
