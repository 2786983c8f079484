// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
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
    function requestRandomWord() external returns (uint256 requestId);
}

/// @title Winner-takes-all rounds drawn with verifiable randomness
contract Jackpot is ReentrancyGuard {
    using SafeERC20 for IERC20;

    enum Status { None, Open, Drawing, Drawn, Paid, Cancelled }

    struct Entry {
        address player;
        uint256 cumulative;
    }

    struct Round {
        Status status;
        uint256 closesAt;
        uint256 timeoutAt;
        uint256 tickets;
        uint256 winningTicket;
    }

    uint256 public constant ROUND_LENGTH = 1 days;
    uint256 public constant TIMEOUT = 1 days;

    IERC20 public immutable token;
    IRandomnessCoordinator public immutable coordinator;
    uint256 public immutable ticketPrice;

    uint256 public currentRound;
    mapping(uint256 => Round) public rounds;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => uint256) public roundOfRequest;
    mapping(uint256 => mapping(address => uint256)) public spent;

    event StatusChanged(uint256 indexed id, Status status);

    constructor(IERC20 token_, IRandomnessCoordinator coordinator_, uint256 ticketPrice_) {
        require(ticketPrice_ > 0, "zero price");
        token = token_;
        coordinator = coordinator_;
        ticketPrice = ticketPrice_;
    }

    function open() external {
        require(block.timestamp >= rounds[currentRound].closesAt, "round running");
        uint256 closesAt = block.timestamp + ROUND_LENGTH;
        rounds[++currentRound] = Round(Status.Open, closesAt, closesAt + TIMEOUT, 0, 0);
        emit StatusChanged(currentRound, Status.Open);
    }

    function enter(uint256 id, uint256 count) external nonReentrant {
        Round storage r = rounds[id];
        require(r.status == Status.Open && block.timestamp < r.closesAt, "closed");
        require(count > 0, "no tickets");
        r.tickets += count;
        entries[id].push(Entry(msg.sender, r.tickets));
        spent[id][msg.sender] += count * ticketPrice;
        token.safeTransferFrom(msg.sender, address(this), count * ticketPrice);
    }

    function draw(uint256 id) external nonReentrant {
        Round storage r = rounds[id];
        require(r.status == Status.Open && block.timestamp >= r.closesAt && r.tickets > 0, "not drawable");
        r.status = Status.Drawing;
        r.timeoutAt = block.timestamp + TIMEOUT;
        roundOfRequest[coordinator.requestRandomWord()] = id;
        emit StatusChanged(id, Status.Drawing);
    }

    function fulfillRandomWord(uint256 requestId, uint256 word) external {
        require(msg.sender == address(coordinator), "not coordinator");
        uint256 id = roundOfRequest[requestId];
        Round storage r = rounds[id];
        if (r.status != Status.Drawing || block.timestamp > r.timeoutAt) return;
        r.winningTicket = word % r.tickets;
        r.status = Status.Drawn;
        emit StatusChanged(id, Status.Drawn);
    }

    function claimPrize(uint256 id, uint256 index) external nonReentrant {
        Round storage r = rounds[id];
        require(r.status == Status.Drawn, "not drawn");
        Entry storage e = entries[id][index];
        uint256 first = index == 0 ? 0 : entries[id][index - 1].cumulative;
        require(e.player == msg.sender && r.winningTicket >= first && r.winningTicket < e.cumulative, "not winner");
        r.status = Status.Paid;
        token.safeTransfer(msg.sender, r.tickets * ticketPrice);
        emit StatusChanged(id, Status.Paid);
    }

    function cancel(uint256 id) external nonReentrant {
        Round storage r = rounds[id];
        require(r.status >= Status.Open && r.status <= Status.Drawn, "finished");
        require(block.timestamp > r.timeoutAt, "too early");
        r.status = Status.Cancelled;
        emit StatusChanged(id, Status.Cancelled);
    }

    function refund(uint256 id) external nonReentrant {
        require(rounds[id].status == Status.Cancelled, "not cancelled");
        uint256 amount = spent[id][msg.sender];
        spent[id][msg.sender] = 0;
        token.safeTransfer(msg.sender, amount);
    }
}
