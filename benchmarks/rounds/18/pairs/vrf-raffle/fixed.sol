// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IRandomness {
    function requestRandom() external returns (uint256 requestId);
}

contract Raffle {
    enum Status { None, Open, Drawing, Drawn, Settled, Cancelled }

    struct Round {
        address creator;
        Status status;
        uint64 deadline;
        uint32 minTickets;
        uint32 maxTickets;
        uint256 price;
        uint256 sold;
        uint256 seed;
    }

    struct Entry {
        address buyer;
        uint256 first;
        uint256 count;
    }

    IRandomness public immutable coordinator;
    uint256 public roundCount;
    mapping(uint256 => Round) public rounds;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => uint256) public roundOfRequest;
    mapping(uint256 => mapping(address => uint256)) public paid;
    mapping(address => uint256) public balances;

    event Won(uint256 indexed id, address indexed winner, uint256 prize);

    constructor(IRandomness coordinator_) {
        coordinator = coordinator_;
    }

    function create(uint256 price, uint32 minTickets, uint32 maxTickets, uint32 duration) external returns (uint256 id) {
        require(price > 0 && minTickets > 0 && maxTickets >= minTickets, "bad terms");
        require(duration >= 1 hours && duration <= 30 days, "bad duration");
        id = ++roundCount;
        rounds[id] = Round(msg.sender, Status.Open, uint64(block.timestamp + duration), minTickets, maxTickets, price, 0, 0);
    }

    function buyTickets(uint256 id, uint256 count) external payable {
        Round storage r = rounds[id];
        require(r.status == Status.Open, "round unavailable");
        require(block.timestamp < r.deadline, "sales over");
        require(count > 0 && r.sold + count <= r.maxTickets, "bad count");
        require(msg.value == count * r.price, "wrong payment");
        entries[id].push(Entry(msg.sender, r.sold, count));
        r.sold += count;
        paid[id][msg.sender] += msg.value;
    }

    function draw(uint256 id) external {
        Round storage r = rounds[id];
        require(r.status == Status.Open && r.sold >= r.minTickets, "not ready");
        require(msg.sender == r.creator || block.timestamp >= r.deadline, "too early");
        r.status = Status.Drawing;
        roundOfRequest[coordinator.requestRandom()] = id;
    }

    function fulfillRandom(uint256 requestId, uint256 word) external {
        require(msg.sender == address(coordinator), "not coordinator");
        Round storage r = rounds[roundOfRequest[requestId]];
        if (r.status != Status.Drawing) return;
        r.seed = word;
        r.status = Status.Drawn;
    }

    function settle(uint256 id, uint256 entryIndex) external {
        Round storage r = rounds[id];
        require(r.status == Status.Drawn, "not drawn");
        Entry storage e = entries[id][entryIndex];
        uint256 ticket = r.seed % r.sold;
        require(ticket >= e.first && ticket < e.first + e.count, "wrong entry");
        r.status = Status.Settled;
        uint256 pot = r.sold * r.price;
        uint256 fee = pot / 50;
        balances[r.creator] += fee;
        balances[e.buyer] += pot - fee;
        emit Won(id, e.buyer, pot - fee);
    }

    function cancel(uint256 id) external {
        Round storage r = rounds[id];
        bool undersold = r.status == Status.Open && block.timestamp >= r.deadline && r.sold < r.minTickets;
        require(undersold, "cannot cancel");
        r.status = Status.Cancelled;
    }

    function refund(uint256 id) external {
        require(rounds[id].status == Status.Cancelled, "not cancelled");
        balances[msg.sender] += paid[id][msg.sender];
        paid[id][msg.sender] = 0;
    }

    function withdraw() external {
        uint256 amount = balances[msg.sender];
        balances[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
