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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

contract PredictionPools is ReentrancyGuard {
    using SafeERC20 for IERC20;

    enum State { Open, Resolved, Void }

    struct Market {
        uint64 closesAt;
        State state;
        uint8 winner;
        uint256 pot;
        uint256[2] staked;
    }

    uint256 public constant FEE_BPS = 500;
    uint256 public constant RESOLUTION_WINDOW = 14 days;
    IERC20 public immutable token;
    address public immutable resolver;
    address public immutable treasury;

    uint256 public marketCount;
    uint256 public fees;
    mapping(uint256 => Market) public markets;
    mapping(uint256 => mapping(address => uint256[2])) internal bets;

    event Created(uint256 indexed id, string question, uint64 closesAt);

    constructor(IERC20 token_, address resolver_, address treasury_) {
        token = token_;
        resolver = resolver_;
        treasury = treasury_;
    }

    function create(string calldata question, uint64 closesAt) external returns (uint256 id) {
        require(msg.sender == resolver && closesAt > block.timestamp, "denied");
        id = ++marketCount;
        markets[id].closesAt = closesAt;
        emit Created(id, question, closesAt);
    }

    function bet(uint256 id, uint8 side, uint256 amount) external nonReentrant {
        Market storage m = markets[id];
        require(block.timestamp < m.closesAt && side < 2, "closed");
        m.staked[side] += amount;
        m.pot += amount;
        bets[id][msg.sender][side] += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function resolve(uint256 id, uint8 winner) external {
        Market storage m = markets[id];
        require(msg.sender == resolver && winner < 2, "denied");
        require(m.closesAt != 0 && m.state == State.Open && block.timestamp >= m.closesAt, "state");
        if (m.staked[winner] == 0) {
            m.state = State.Void;
            return;
        }
        uint256 fee = (m.staked[1 - winner] * FEE_BPS) / 10_000;
        fees += fee;
        m.winner = winner;
        m.state = State.Resolved;
    }

    function expire(uint256 id) external {
        Market storage m = markets[id];
        require(m.closesAt != 0 && m.state == State.Open, "state");
        require(block.timestamp > m.closesAt + RESOLUTION_WINDOW, "early");
        m.state = State.Void;
    }

    function claim(uint256 id) external nonReentrant {
        Market storage m = markets[id];
        require(m.state != State.Open, "open");
        uint256[2] memory b = bets[id][msg.sender];
        delete bets[id][msg.sender];
        uint256 payout = m.state == State.Void ? b[0] + b[1] : (m.pot * b[m.winner]) / m.staked[m.winner];
        require(payout > 0, "nothing");
        token.safeTransfer(msg.sender, payout);
    }

    function sweepFees() external nonReentrant {
        uint256 amount = fees;
        fees = 0;
        token.safeTransfer(treasury, amount);
    }
}
