// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

interface IRandomness {
    /// Prepaid request; the coordinator answers every request in a later transaction.
    function requestWord() external returns (uint256 requestId);
}

/// Rolling winner-takes-all raffle.
contract Raffle {
    using SafeERC20 for IERC20;

    struct Entry {
        address player;
        uint256 first;
        uint256 count;
    }

    struct Round {
        uint256 closesAt;
        uint256 tickets;
        uint256 word;
        bool requested;
        bool drawn;
        bool paid;
    }

    uint256 public constant ROUND_LENGTH = 1 days;
    uint256 public constant FEE_BPS = 200;

    IERC20 public immutable token;
    IRandomness public immutable coordinator;
    address public immutable treasury;
    uint256 public immutable ticketPrice;
    uint256 public current;
    uint256 public fees;
    mapping(uint256 => Round) public rounds;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => uint256) public roundOfRequest;

    event Entered(uint256 indexed round, address indexed player, uint256 index, uint256 count);
    event Won(uint256 indexed round, address indexed player, uint256 prize);

    constructor(IERC20 token_, IRandomness coordinator_, address treasury_, uint256 price) {
        token = token_;
        coordinator = coordinator_;
        treasury = treasury_;
        ticketPrice = price;
        _openRound();
    }

    function enter(uint256 id, uint256 count) external {
        Round storage r = rounds[id];
        require(r.closesAt != 0 && !r.drawn, "round closed");
        require(count > 0, "no tickets");
        entries[id].push(Entry(msg.sender, r.tickets, count));
        r.tickets += count;
        token.safeTransferFrom(msg.sender, address(this), count * ticketPrice);
        emit Entered(id, msg.sender, entries[id].length - 1, count);
    }

    function draw() external {
        uint256 id = current;
        Round storage r = rounds[id];
        require(block.timestamp >= r.closesAt && r.tickets > 0, "not ready");
        r.requested = true;
        _openRound();
        roundOfRequest[coordinator.requestWord()] = id;
    }

    function fulfill(uint256 requestId, uint256 word) external {
        require(msg.sender == address(coordinator), "not coordinator");
        Round storage r = rounds[roundOfRequest[requestId]];
        require(r.requested && !r.drawn, "unexpected");
        r.word = word;
        r.drawn = true;
    }

    function payOut(uint256 id, uint256 index) external {
        Round storage r = rounds[id];
        require(r.drawn && !r.paid, "not payable");
        Entry memory e = entries[id][index];
        uint256 ticket = r.word % r.tickets;
        require(ticket >= e.first && ticket < e.first + e.count, "not the winner");
        r.paid = true;
        uint256 pot = r.tickets * ticketPrice;
        uint256 fee = (pot * FEE_BPS) / 10_000;
        fees += fee;
        token.safeTransfer(e.player, pot - fee);
        emit Won(id, e.player, pot - fee);
    }

    function sweepFees() external {
        uint256 amount = fees;
        fees = 0;
        token.safeTransfer(treasury, amount);
    }

    function _openRound() private {
        rounds[++current].closesAt = block.timestamp + ROUND_LENGTH;
    }
}
