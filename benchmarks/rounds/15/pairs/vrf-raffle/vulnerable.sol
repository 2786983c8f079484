// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IRandomnessCoordinator {
    /// @dev Answers through `fulfillRandomness` in a later, publicly broadcast transaction.
    function requestRandomness() external returns (uint256 requestId);
}

/// @notice Recurring winner-takes-all raffle.
contract PotRaffle is ReentrancyGuard {
    using TokenOps for IERC20;

    enum Phase { None, Open, Drawing, Drawn, Paid, Refunding }

    struct Entry {
        address player;
        uint256 upperBound;
    }

    struct Round {
        Phase phase;
        uint64 drawTime;
        uint64 requestedAt;
        uint256 sold;
        uint256 winningTicket;
    }

    uint256 public constant ROUND_LENGTH = 1 days;
    uint256 public constant DRAW_TIMEOUT = 7 days;

    IERC20 public immutable token;
    IRandomnessCoordinator public immutable coordinator;
    uint256 public immutable ticketPrice;

    uint256 public currentRound;
    mapping(uint256 => Round) public rounds;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => uint256) public roundOfRequest;
    mapping(uint256 => mapping(address => uint256)) public ticketsOf;

    event Entered(uint256 indexed id, address indexed player, uint256 count, uint256 entryIndex);
    event Drawn(uint256 indexed id, uint256 ticket);

    constructor(IERC20 token_, IRandomnessCoordinator coordinator_, uint256 ticketPrice_) {
        require(ticketPrice_ > 0, "zero price");
        token = token_;
        coordinator = coordinator_;
        ticketPrice = ticketPrice_;
        _openNext();
    }

    function enter(uint256 id, uint256 count) external nonReentrant {
        Round storage r = rounds[id];
        require(r.phase != Phase.None && r.phase < Phase.Drawn, "round unavailable");
        require(count > 0, "no tickets");
        token.pull(msg.sender, count * ticketPrice);
        r.sold += count;
        ticketsOf[id][msg.sender] += count;
        entries[id].push(Entry(msg.sender, r.sold));
        emit Entered(id, msg.sender, count, entries[id].length - 1);
    }

    function draw() external nonReentrant {
        uint256 id = currentRound;
        Round storage r = rounds[id];
        require(block.timestamp >= r.drawTime, "too early");
        _openNext();
        if (entries[id].length < 2) {
            r.phase = Phase.Refunding;
            return;
        }
        r.phase = Phase.Drawing;
        r.requestedAt = uint64(block.timestamp);
        roundOfRequest[coordinator.requestRandomness()] = id;
    }

    function fulfillRandomness(uint256 requestId, uint256 word) external {
        require(msg.sender == address(coordinator), "not coordinator");
        uint256 id = roundOfRequest[requestId];
        Round storage r = rounds[id];
        if (r.phase != Phase.Drawing || block.timestamp > r.requestedAt + DRAW_TIMEOUT) return;
        r.winningTicket = word % r.sold;
        r.phase = Phase.Drawn;
        emit Drawn(id, r.winningTicket);
    }

    function claimPrize(uint256 id, uint256 entryIndex, address to) external nonReentrant {
        Round storage r = rounds[id];
        require(r.phase == Phase.Drawn, "no prize");
        Entry storage e = entries[id][entryIndex];
        uint256 lowerBound = entryIndex == 0 ? 0 : entries[id][entryIndex - 1].upperBound;
        require(e.player == msg.sender && to != address(0), "bad claim");
        require(r.winningTicket >= lowerBound && r.winningTicket < e.upperBound, "not the winner");
        r.phase = Phase.Paid;
        token.push(to, r.sold * ticketPrice);
    }

    function refund(uint256 id) external nonReentrant {
        Round storage r = rounds[id];
        bool timedOut = r.phase == Phase.Drawing && block.timestamp > r.requestedAt + DRAW_TIMEOUT;
        bool neverDrawn = r.phase == Phase.Open && block.timestamp > r.drawTime + DRAW_TIMEOUT;
        if (neverDrawn) _openNext();
        if (timedOut || neverDrawn) r.phase = Phase.Refunding;
        require(r.phase == Phase.Refunding, "not refundable");
        uint256 count = ticketsOf[id][msg.sender];
        ticketsOf[id][msg.sender] = 0;
        token.push(msg.sender, count * ticketPrice);
    }

    function _openNext() private {
        rounds[++currentRound] = Round(Phase.Open, uint64(block.timestamp + ROUND_LENGTH), 0, 0, 0);
    }
}
