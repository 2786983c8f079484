// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

contract ParimutuelRounds is ReentrancyGuard {
    enum Result { Pending, Home, Away, Void }

    struct Round {
        uint64 closesAt;
        Result result;
        uint256 home;
        uint256 away;
    }

    struct Ticket {
        address owner;
        uint64 round;
        bool onHome;
        bool claimed;
        uint256 stake;
    }

    uint256 public constant REPORT_WINDOW = 7 days;
    address public immutable reporter;
    Round[] public rounds;
    Ticket[] public tickets;

    constructor(address reporter_) {
        reporter = reporter_;
    }

    function schedule(uint64 closesAt) external {
        require(msg.sender == reporter && closesAt > block.timestamp, "not allowed");
        rounds.push(Round(closesAt, Result.Pending, 0, 0));
    }

    function bet(uint64 round, bool onHome) external payable returns (uint256) {
        Round storage r = rounds[round];
        require(block.timestamp < r.closesAt && msg.value > 0, "bad bet");
        if (onHome) r.home += msg.value;
        else r.away += msg.value;
        tickets.push(Ticket(msg.sender, round, onHome, false, msg.value));
        return tickets.length - 1;
    }

    function report(uint256 round, Result result) external {
        Round storage r = rounds[round];
        require(msg.sender == reporter && result != Result.Pending, "not allowed");
        require(block.timestamp >= r.closesAt && r.result == Result.Pending, "not reportable");
        r.result = r.home == 0 || r.away == 0 ? Result.Void : result;
    }

    function expire(uint256 round) external {
        Round storage r = rounds[round];
        require(r.result == Result.Pending && block.timestamp > r.closesAt + REPORT_WINDOW, "not expired");
        r.result = Result.Void;
    }

    function payoutOf(uint256 id) public view returns (uint256) {
        Ticket storage k = tickets[id];
        Round storage r = rounds[k.round];
        require(r.result != Result.Pending, "pending");
        if (k.claimed) return 0;
        if (r.result == Result.Void) return k.stake;
        if (k.onHome != (r.result == Result.Home)) return 0;
        return k.stake * (r.home + r.away) / (k.onHome ? r.home : r.away);
    }

    function claim(uint256[] calldata ids) external nonReentrant {
        uint256 total;
        for (uint256 i; i < ids.length; ++i) {
            require(tickets[ids[i]].owner == msg.sender, "not owner");
            total += payoutOf(ids[i]);
        }
        require(total > 0, "nothing to claim");
        for (uint256 i; i < ids.length; ++i) tickets[ids[i]].claimed = true;
        (bool ok,) = msg.sender.call{value: total}("");
        require(ok, "send failed");
    }
}
