// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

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

interface IRandomness {
    function requestRandomWord() external returns (uint256 requestId);
}

/// @notice Daily winner-takes-all raffles.
contract DailyRaffle is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Entry {
        address player;
        uint256 cumulative;
    }

    struct Round {
        uint256 tickets;
        uint256 word;
        bool requested;
        bool drawn;
        bool paid;
    }

    IERC20 public immutable token;
    IRandomness public immutable coordinator;
    uint256 public immutable ticketPrice;

    mapping(uint256 => Round) public rounds;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => uint256) public roundOfRequest;

    constructor(IERC20 token_, IRandomness coordinator_, uint256 ticketPrice_) {
        token = token_;
        coordinator = coordinator_;
        ticketPrice = ticketPrice_;
    }

    function currentRound() public view returns (uint256) {
        return block.timestamp / 1 days;
    }

    function enter(uint256 count) external nonReentrant {
        require(count > 0, "no tickets");
        uint256 id = currentRound();
        rounds[id].tickets += count;
        entries[id].push(Entry(msg.sender, rounds[id].tickets));
        token.safeTransferFrom(msg.sender, address(this), count * ticketPrice);
    }

    function draw(uint256 id) external nonReentrant {
        Round storage r = rounds[id];
        require(id < currentRound() && r.tickets > 0 && !r.requested, "cannot draw");
        r.requested = true;
        roundOfRequest[coordinator.requestRandomWord()] = id;
    }

    function fulfill(uint256 requestId, uint256 word) external {
        require(msg.sender == address(coordinator), "not coordinator");
        Round storage r = rounds[roundOfRequest[requestId]];
        require(r.requested && !r.drawn, "unexpected");
        r.word = word;
        r.drawn = true;
    }

    function winner(uint256 id) public view returns (address) {
        require(rounds[id].drawn, "not drawn");
        Entry[] storage list = entries[id];
        uint256 ticket = rounds[id].word % rounds[id].tickets;
        uint256 low;
        uint256 high = list.length - 1;
        while (low < high) {
            uint256 mid = (low + high) / 2;
            if (list[mid].cumulative > ticket) high = mid;
            else low = mid + 1;
        }
        return list[low].player;
    }

    function claim(uint256 id, address to) external nonReentrant {
        require(msg.sender == winner(id) && !rounds[id].paid, "no prize");
        rounds[id].paid = true;
        token.safeTransfer(to, rounds[id].tickets * ticketPrice);
    }
}
