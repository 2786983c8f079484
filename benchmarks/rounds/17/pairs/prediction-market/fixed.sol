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

/// Fully collateralised categorical markets. Anyone may list one and name its resolver.
contract OutcomeMarkets {
    using SafeERC20 for IERC20;

    enum State { Open, Resolved, Void }

    struct Market {
        address resolver;
        uint64 closesAt;
        uint8 outcomes;
        uint8 winner;
        State state;
    }

    uint256 public constant MAX_OUTCOMES = 32;
    uint256 public constant RESOLUTION_WINDOW = 30 days;

    IERC20 public immutable collateral;
    Market[] public markets;
    mapping(uint256 => mapping(address => uint256)) public balanceOf;

    event Listed(uint256 indexed market, string question);
    event Settled(uint256 indexed market, State state, uint8 winner);

    constructor(IERC20 collateral_) {
        collateral = collateral_;
    }

    function positionId(uint256 market, uint256 outcome) public pure returns (uint256) {
        return (market << 8) + outcome;
    }

    function createMarket(string calldata question, address resolver, uint64 closesAt, uint8 outcomes)
        external
        returns (uint256 id)
    {
        require(outcomes >= 2 && outcomes <= MAX_OUTCOMES, "outcome count");
        require(closesAt > block.timestamp && resolver != address(0), "bad market");
        id = markets.length;
        markets.push(Market(resolver, closesAt, outcomes, 0, State.Open));
        emit Listed(id, question);
    }

    function mintSets(uint256 id, uint256 amount) external {
        Market memory m = markets[id];
        require(m.state == State.Open, "settled");
        collateral.safeTransferFrom(msg.sender, address(this), amount);
        for (uint256 i; i < m.outcomes; ++i) {
            balanceOf[positionId(id, i)][msg.sender] += amount;
        }
    }

    function mergeSets(uint256 id, uint256 amount) external {
        uint256 n = markets[id].outcomes;
        for (uint256 i; i < n; ++i) {
            balanceOf[positionId(id, i)][msg.sender] -= amount;
        }
        collateral.safeTransfer(msg.sender, amount);
    }

    function transfer(uint256 position, address to, uint256 amount) external {
        require(to != address(0), "zero address");
        balanceOf[position][msg.sender] -= amount;
        balanceOf[position][to] += amount;
    }

    function resolve(uint256 id, uint8 winner) external {
        Market storage m = markets[id];
        require(msg.sender == m.resolver, "not resolver");
        require(m.state == State.Open && block.timestamp >= m.closesAt, "not resolvable");
        require(winner < m.outcomes, "bad outcome");
        m.state = State.Resolved;
        m.winner = winner;
        emit Settled(id, m.state, winner);
    }

    function expire(uint256 id) external {
        Market storage m = markets[id];
        require(m.state == State.Open && block.timestamp > m.closesAt + RESOLUTION_WINDOW, "not expired");
        m.state = State.Void;
        emit Settled(id, m.state, 0);
    }

    function redeem(uint256 id, uint8 outcome, uint256 amount) external {
        Market memory m = markets[id];
        require(m.state != State.Open && outcome < m.outcomes, "not redeemable");
        require(m.state == State.Void || outcome == m.winner, "lost");
        balanceOf[positionId(id, outcome)][msg.sender] -= amount;
        collateral.safeTransfer(msg.sender, m.state == State.Void ? amount / m.outcomes : amount);
    }
}
