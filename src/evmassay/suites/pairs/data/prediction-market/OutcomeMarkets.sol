// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 held = token.balanceOf(address(this));
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length != 0 : abi.decode(ret, (bool))), "token call");
    }
}

/// @notice Fully collateralised categorical markets. Each creator names the resolver.
contract OutcomeMarkets {
    using SafeToken for IERC20;

    enum Status { None, Open, Resolved, Void }
    struct Market { address resolver; uint64 closesAt; uint8 outcomes; uint8 winner; Status status; }

    uint256 public constant MAX_OUTCOMES = 16;
    uint256 public constant RESOLUTION_WINDOW = 30 days;
    IERC20 public immutable collateral;
    uint256 public marketCount;
    mapping(uint256 => Market) public markets;
    mapping(uint256 => mapping(address => uint256)) public balanceOf;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Created(uint256 indexed id, bytes32 question);

    constructor(IERC20 collateral_) {
        collateral = collateral_;
    }

    function create(bytes32 question, address resolver, uint8 outcomes, uint64 closesAt) external returns (uint256 id) {
        require(outcomes >= 2 && outcomes <= MAX_OUTCOMES, "outcomes");
        require(resolver != address(0) && closesAt > block.timestamp, "terms");
        id = ++marketCount;
        markets[id] = Market(resolver, closesAt, outcomes, 0, Status.Open);
        emit Created(id, question);
    }

    function split(uint256 id, uint256 amount) external nonReentrant {
        Market memory m = markets[id];
        require(m.status == Status.Open, "not open");
        collateral.pull(msg.sender, amount);
        for (uint256 i; i < m.outcomes; ++i) balanceOf[positionId(id, i)][msg.sender] += amount;
    }

    function merge(uint256 id, uint256 amount) external nonReentrant {
        Market memory m = markets[id];
        require(m.status != Status.None, "no market");
        for (uint256 i; i < m.outcomes; ++i) balanceOf[positionId(id, i)][msg.sender] -= amount;
        collateral.push(msg.sender, amount);
    }

    function transfer(address to, uint256 position, uint256 amount) external {
        require(to != address(0), "recipient");
        balanceOf[position][msg.sender] -= amount;
        balanceOf[position][to] += amount;
    }

    function resolve(uint256 id, uint8 winner) external {
        Market storage m = markets[id];
        require(msg.sender == m.resolver && m.status == Status.Open, "cannot resolve");
        require(block.timestamp >= m.closesAt && block.timestamp <= m.closesAt + RESOLUTION_WINDOW, "window");
        require(winner < m.outcomes, "winner");
        m.winner = winner;
        m.status = Status.Resolved;
    }

    function voidMarket(uint256 id) external {
        Market storage m = markets[id];
        require(m.status == Status.Open && block.timestamp > m.closesAt + RESOLUTION_WINDOW, "cannot void");
        m.status = Status.Void;
    }

    function redeem(uint256 id, uint8 outcome) external nonReentrant {
        Market memory m = markets[id];
        require(outcome < m.outcomes, "outcome");
        require(m.status == Status.Void || (m.status == Status.Resolved && outcome == m.winner), "no payout");
        uint256 position = positionId(id, outcome);
        uint256 amount = balanceOf[position][msg.sender];
        balanceOf[position][msg.sender] = 0;
        collateral.push(msg.sender, m.status == Status.Void ? amount / m.outcomes : amount);
    }

    function positionId(uint256 id, uint256 outcome) public pure returns (uint256) {
        return (id << 3) + outcome;
    }
}
