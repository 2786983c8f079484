// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

interface IRandomness {
    /// @dev Calls fulfillRandomness on the requester in a later block.
    function request() external returns (uint256 requestId);
}

contract Raffles is ReentrancyGuard {
    enum Status { None, Open, Drawing, Drawn, Paid, Aborted }

    struct Raffle {
        Status status;
        uint64 closesAt;
        uint256 ticketPrice;
        uint256 sold;
        uint256 winningTicket;
    }

    struct Entry {
        address buyer;
        uint256 first;
        uint256 count;
    }

    uint256 public constant DRAW_WINDOW = 1 days;
    uint256 public constant TIMEOUT = 7 days;
    IRandomness public immutable randomness;
    address public immutable host;

    uint256 public raffleCount;
    mapping(uint256 => Raffle) public raffles;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => uint256) public raffleOfRequest;

    constructor(IRandomness randomness_) {
        randomness = randomness_;
        host = msg.sender;
    }

    function create(uint256 ticketPrice, uint64 closesAt) external returns (uint256 id) {
        require(msg.sender == host && ticketPrice > 0 && closesAt > block.timestamp, "denied");
        id = ++raffleCount;
        raffles[id] = Raffle(Status.Open, closesAt, ticketPrice, 0, 0);
    }

    function enter(uint256 id, uint256 count) external payable nonReentrant {
        Raffle storage r = raffles[id];
        require(r.status == Status.Open && block.timestamp < r.closesAt, "closed");
        require(count > 0 && msg.value == count * r.ticketPrice, "payment");
        entries[id].push(Entry(msg.sender, r.sold, count));
        r.sold += count;
    }

    function draw(uint256 id) external nonReentrant {
        Raffle storage r = raffles[id];
        require(r.status == Status.Open && r.sold > 0, "status");
        require(block.timestamp >= r.closesAt && block.timestamp <= r.closesAt + DRAW_WINDOW, "window");
        r.status = Status.Drawing;
        raffleOfRequest[randomness.request()] = id;
    }

    function fulfillRandomness(uint256 requestId, uint256 word) external {
        require(msg.sender == address(randomness), "randomness");
        Raffle storage r = raffles[raffleOfRequest[requestId]];
        if (r.status != Status.Drawing || block.timestamp > r.closesAt + TIMEOUT) return;
        r.winningTicket = word % r.sold;
        r.status = Status.Drawn;
    }

    function claimPrize(uint256 id, uint256 entryIndex) external nonReentrant {
        Raffle storage r = raffles[id];
        Entry memory e = entries[id][entryIndex];
        require(r.status == Status.Drawn && e.buyer == msg.sender, "denied");
        require(r.winningTicket >= e.first && r.winningTicket < e.first + e.count, "not winner");
        r.status = Status.Paid;
        _send(msg.sender, r.sold * r.ticketPrice);
    }

    function abort(uint256 id) external {
        Raffle storage r = raffles[id];
        require(r.status != Status.None && r.status != Status.Aborted, "status");
        require(block.timestamp > r.closesAt + TIMEOUT, "early");
        r.status = Status.Aborted;
    }

    function refund(uint256 id, uint256 entryIndex) external nonReentrant {
        Entry memory e = entries[id][entryIndex];
        require(raffles[id].status == Status.Aborted && e.buyer == msg.sender, "denied");
        delete entries[id][entryIndex];
        _send(msg.sender, e.count * raffles[id].ticketPrice);
    }

    function _send(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
