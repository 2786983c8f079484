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

/// @notice Yes/no parimutuel markets resolved by a reporter. Unresolved or one-sided markets are refunded.
contract PredictionPools {
    using SafeERC20 for IERC20;

    enum Result {
        Pending,
        Yes,
        No,
        Void
    }

    struct Market {
        uint256 closeTime;
        uint256 yesPool;
        uint256 noPool;
        Result result;
    }

    struct Ticket {
        uint256 yes;
        uint256 no;
    }

    uint256 public constant REPORT_WINDOW = 14 days;
    uint256 public constant FEE_BPS = 200;

    IERC20 public immutable stakeToken;
    address public immutable reporter;
    uint256 public fees;
    mapping(bytes32 => Market) public markets;
    mapping(bytes32 => mapping(address => Ticket)) public tickets;

    event Created(bytes32 indexed id, string question, uint256 closeTime);

    constructor(IERC20 stakeToken_) {
        stakeToken = stakeToken_;
        reporter = msg.sender;
    }

    function create(string calldata question, uint64 closeTime) external returns (bytes32 id) {
        require(closeTime > block.timestamp && closeTime <= block.timestamp + 365 days, "close");
        id = keccak256(abi.encode(question, closeTime));
        markets[id] = Market(closeTime, 0, 0, Result.Pending);
        emit Created(id, question, closeTime);
    }

    function bet(bytes32 id, bool yes, uint256 amount) external {
        Market storage m = markets[id];
        require(block.timestamp < m.closeTime, "closed");
        Ticket storage t = tickets[id][msg.sender];
        if (yes) {
            m.yesPool += amount;
            t.yes += amount;
        } else {
            m.noPool += amount;
            t.no += amount;
        }
        stakeToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function report(bytes32 id, bool yes) external {
        require(msg.sender == reporter, "reporter");
        Market storage m = _awaiting(id);
        require(block.timestamp <= m.closeTime + REPORT_WINDOW, "late");
        if (m.yesPool == 0 || m.noPool == 0) {
            m.result = Result.Void;
            return;
        }
        m.result = yes ? Result.Yes : Result.No;
        fees += (yes ? m.noPool : m.yesPool) * FEE_BPS / 10000;
    }

    function expire(bytes32 id) external {
        Market storage m = _awaiting(id);
        require(block.timestamp > m.closeTime + REPORT_WINDOW, "early");
        m.result = Result.Void;
    }

    function redeem(bytes32 id) external returns (uint256 payout) {
        Market memory m = markets[id];
        require(m.result != Result.Pending, "pending");
        Ticket memory t = tickets[id][msg.sender];
        delete tickets[id][msg.sender];
        if (m.result == Result.Void) payout = t.yes + t.no;
        else if (m.result == Result.Yes) payout = _winnings(t.yes, m.yesPool, m.noPool);
        else payout = _winnings(t.no, m.noPool, m.yesPool);
        stakeToken.safeTransfer(msg.sender, payout);
    }

    function collectFees() external {
        uint256 amount = fees;
        fees = 0;
        stakeToken.safeTransfer(reporter, amount);
    }

    function _winnings(uint256 stake, uint256 won, uint256 lost) internal pure returns (uint256) {
        return stake + stake * (lost - lost * FEE_BPS / 10000) / won;
    }

    function _awaiting(bytes32 id) internal view returns (Market storage m) {
        m = markets[id];
        require(m.closeTime != 0 && block.timestamp >= m.closeTime && m.result == Result.Pending, "state");
    }
}
