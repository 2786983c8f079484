// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IRandomness {
    /// @notice Subscription-funded; answers in a later transaction through `fulfill`.
    function request() external returns (uint256 requestId);
}

/// @notice ETH raffles with a prize put up by the operator, who keeps the ticket sales of drawn raffles.
contract Raffles {
    enum State { None, Selling, Drawing, Drawn, Paid, Cancelled }
    struct Raffle { State state; uint256 prize; uint256 price; uint256 minTickets; uint256 end; uint256 sold; uint256 winningTicket; }
    struct Entry { address buyer; uint256 first; uint256 count; }

    uint256 public constant DRAW_TIMEOUT = 14 days;
    address public immutable operator;
    IRandomness public immutable vrf;
    uint256 public raffleCount;
    uint256 public reserved;
    mapping(uint256 => Raffle) public raffles;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => mapping(address => uint256)) public spent;
    mapping(uint256 => uint256) private raffleOfRequest;

    constructor(IRandomness vrf_) {
        operator = msg.sender;
        vrf = vrf_;
    }

    function create(uint256 price, uint256 minTickets, uint256 duration) external payable returns (uint256 id) {
        require(msg.sender == operator, "not operator");
        require(msg.value != 0 && price != 0 && minTickets != 0 && duration <= 90 days, "terms");
        id = ++raffleCount;
        raffles[id] = Raffle(State.Selling, msg.value, price, minTickets, block.timestamp + duration, 0, 0);
        reserved += msg.value;
    }

    function buy(uint256 id, uint256 count) external payable {
        Raffle storage r = raffles[id];
        require(r.state == State.Selling && block.timestamp < r.end, "closed");
        require(count != 0 && msg.value == count * r.price, "payment");
        entries[id].push(Entry(msg.sender, r.sold, count));
        r.sold += count;
        spent[id][msg.sender] += msg.value;
        reserved += msg.value;
    }

    function draw(uint256 id) external {
        Raffle storage r = raffles[id];
        require(r.state == State.Selling && r.sold >= r.minTickets, "cannot draw");
        require(block.timestamp >= r.end && block.timestamp <= r.end + DRAW_TIMEOUT / 2, "window");
        r.state = State.Drawing;
        raffleOfRequest[vrf.request()] = id;
    }

    function fulfill(uint256 requestId, uint256 word) external {
        require(msg.sender == address(vrf), "not vrf");
        Raffle storage r = raffles[raffleOfRequest[requestId]];
        if (r.state != State.Drawing || block.timestamp > r.end + DRAW_TIMEOUT) return;
        r.state = State.Drawn;
        r.winningTicket = word % r.sold;
        reserved -= r.sold * r.price;
    }

    function cancel(uint256 id) external {
        Raffle storage r = raffles[id];
        require(r.state == State.Selling || r.state == State.Drawing, "finished");
        require(block.timestamp > r.end + (r.sold < r.minTickets ? 0 : DRAW_TIMEOUT), "too early");
        r.state = State.Cancelled;
        reserved -= r.prize;
    }

    function claimPrize(uint256 id, uint256 entry, address to) external {
        Raffle storage r = raffles[id];
        Entry memory e = entries[id][entry];
        require(r.state == State.Drawn && e.buyer == msg.sender, "cannot claim");
        require(r.winningTicket >= e.first && r.winningTicket < e.first + e.count, "not the winner");
        r.state = State.Paid;
        reserved -= r.prize;
        _send(to, r.prize);
    }

    function refund(uint256 id, address to) external {
        require(raffles[id].state == State.Cancelled, "not cancelled");
        uint256 amount = spent[id][msg.sender];
        spent[id][msg.sender] = 0;
        _send(to, amount);
    }

    function withdrawRevenue(address to) external {
        require(msg.sender == operator, "not operator");
        _send(to, address(this).balance - reserved);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "recipient");
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }
}
