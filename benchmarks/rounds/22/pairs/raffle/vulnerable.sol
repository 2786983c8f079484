// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IRandomness {
    function requestRandomWord() external returns (uint256 requestId);
}

contract PotRaffle {
    enum Phase { Open, Drawing, Drawn, Paid }

    struct Entry {
        address player;
        uint256 from;
        uint256 to;
    }

    struct Round {
        Phase phase;
        uint256 closesAt;
        uint256 sold;
        uint256 winningTicket;
    }

    uint256 public constant DURATION = 1 days;

    IERC20 public immutable token;
    IRandomness public immutable randomness;
    uint256 public immutable ticketPrice;

    uint256 public current;
    uint256 public pendingRequest;
    mapping(uint256 => Round) public rounds;
    mapping(uint256 => Entry[]) public entries;

    event Entered(uint256 indexed round, address indexed player, uint256 entryIndex, uint256 count);
    event Drawn(uint256 indexed round, uint256 ticket);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_, IRandomness randomness_, uint256 ticketPrice_) {
        require(ticketPrice_ > 0, "price");
        token = token_;
        randomness = randomness_;
        ticketPrice = ticketPrice_;
        _next();
    }

    function enter(uint256 roundId, uint256 count) external nonReentrant {
        require(roundId == current && count > 0, "entry");
        Round storage r = rounds[roundId];
        require(r.phase < Phase.Drawn, "closed");
        entries[roundId].push(Entry(msg.sender, r.sold, r.sold + count));
        r.sold += count;
        _pull(token, msg.sender, count * ticketPrice);
        emit Entered(roundId, msg.sender, entries[roundId].length - 1, count);
    }

    function draw() external nonReentrant {
        Round storage r = rounds[current];
        require(r.phase == Phase.Open && block.timestamp >= r.closesAt, "early");
        if (r.sold == 0) {
            r.closesAt = block.timestamp + DURATION;
            return;
        }
        r.phase = Phase.Drawing;
        pendingRequest = randomness.requestRandomWord();
    }

    function fulfill(uint256 requestId, uint256 word) external {
        require(msg.sender == address(randomness), "coordinator");
        Round storage r = rounds[current];
        require(r.phase == Phase.Drawing && requestId == pendingRequest, "request");
        r.winningTicket = word % r.sold;
        r.phase = Phase.Drawn;
        emit Drawn(current, r.winningTicket);
        _next();
    }

    function payOut(uint256 roundId, uint256 entryIndex) external nonReentrant {
        Round storage r = rounds[roundId];
        Entry storage e = entries[roundId][entryIndex];
        require(r.phase == Phase.Drawn, "phase");
        require(e.from <= r.winningTicket && r.winningTicket < e.to, "ticket");
        r.phase = Phase.Paid;
        _push(token, e.player, r.sold * ticketPrice);
    }

    function _next() private {
        rounds[++current].closesAt = block.timestamp + DURATION;
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
