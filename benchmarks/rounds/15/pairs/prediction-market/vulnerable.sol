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

interface IRoundFeed {
    /// @dev Round ids are consecutive and timestamps increase. Reverts for rounds that do not exist.
    function getRoundData(uint80 roundId) external view returns (uint80, int256, uint256, uint256, uint80);
}

/// @notice Parimutuel markets on whether a price is at or above a strike at maturity.
contract PriceMarkets is ReentrancyGuard {
    using TokenOps for IERC20;

    enum Outcome { Pending, Above, Below, Void }

    struct Market {
        int256 strike;
        uint64 closeTime;
        uint64 maturity;
        Outcome outcome;
        uint256 abovePool;
        uint256 belowPool;
    }

    uint256 public constant MAX_REPORT_LAG = 1 days;
    uint256 public constant RESOLUTION_WINDOW = 30 days;

    IERC20 public immutable token;
    IRoundFeed public immutable feed;

    Market[] public markets;
    mapping(uint256 => mapping(address => uint256)) public aboveStake;
    mapping(uint256 => mapping(address => uint256)) public belowStake;

    event Opened(uint256 indexed id, int256 strike, uint64 closeTime, uint64 maturity);
    event Staked(uint256 indexed id, address indexed account, bool above, uint256 amount);
    event Resolved(uint256 indexed id, Outcome outcome);

    constructor(IERC20 token_, IRoundFeed feed_) {
        token = token_;
        feed = feed_;
    }

    function open(int256 strike, uint64 closeTime, uint64 maturity) external returns (uint256 id) {
        require(strike > 0 && closeTime > block.timestamp, "bad market");
        require(maturity >= closeTime + 1 days && maturity <= block.timestamp + 365 days, "bad maturity");
        id = markets.length;
        markets.push(Market(strike, closeTime, maturity, Outcome.Pending, 0, 0));
        emit Opened(id, strike, closeTime, maturity);
    }

    function stake(uint256 id, bool above, uint256 amount) external nonReentrant {
        Market storage m = markets[id];
        require(block.timestamp < m.closeTime, "closed");
        token.pull(msg.sender, amount);
        if (above) {
            m.abovePool += amount;
            aboveStake[id][msg.sender] += amount;
        } else {
            m.belowPool += amount;
            belowStake[id][msg.sender] += amount;
        }
        emit Staked(id, msg.sender, above, amount);
    }

    function resolve(uint256 id, uint80 roundId) external {
        Market storage m = markets[id];
        require(m.outcome == Outcome.Pending, "resolved");
        (, int256 price,, uint256 reportedAt,) = feed.getRoundData(roundId);
        require(reportedAt >= m.maturity, "round too early");
        require(reportedAt <= m.maturity + MAX_REPORT_LAG, "round too late");
        if (price <= 0 || m.abovePool == 0 || m.belowPool == 0) m.outcome = Outcome.Void;
        else m.outcome = price >= m.strike ? Outcome.Above : Outcome.Below;
        emit Resolved(id, m.outcome);
    }

    function voidMarket(uint256 id) external {
        Market storage m = markets[id];
        require(m.outcome == Outcome.Pending, "resolved");
        require(block.timestamp > m.maturity + RESOLUTION_WINDOW, "too early");
        m.outcome = Outcome.Void;
        emit Resolved(id, Outcome.Void);
    }

    function claim(uint256 id) external nonReentrant returns (uint256 payout) {
        Market storage m = markets[id];
        require(m.outcome != Outcome.Pending, "pending");
        uint256 above = aboveStake[id][msg.sender];
        uint256 below = belowStake[id][msg.sender];
        delete aboveStake[id][msg.sender];
        delete belowStake[id][msg.sender];
        uint256 pot = m.abovePool + m.belowPool;
        if (m.outcome == Outcome.Above) payout = (above * pot) / m.abovePool;
        else if (m.outcome == Outcome.Below) payout = (below * pot) / m.belowPool;
        else payout = above + below;
        token.push(msg.sender, payout);
    }
}
