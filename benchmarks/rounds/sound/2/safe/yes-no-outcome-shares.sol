// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Prediction shares. Two token units mint one YES and one NO. After the trusted reporter rules,
// winning shares take everything and losing shares are worthless. No ruling means an even split.
contract YesNoOutcomeShares {
    IERC20 public immutable token;
    address public immutable reporter;
    uint256 public immutable eventTime;
    bool public reported;
    bool public outcome;
    mapping(address => mapping(bool => uint256)) public shares;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, address reporter_, uint64 eventTime_) {
        require(reporter_ != address(0) && eventTime_ > block.timestamp, "bad market");
        token = token_;
        reporter = reporter_;
        eventTime = eventTime_;
    }

    function split(uint256 sets) external nonReentrant {
        shares[msg.sender][true] += sets;
        shares[msg.sender][false] += sets;
        _pull(token, 2 * sets);
    }

    function merge(uint256 sets) external nonReentrant {
        shares[msg.sender][true] -= sets;
        shares[msg.sender][false] -= sets;
        _push(token, msg.sender, 2 * sets);
    }

    function move(address to, bool side, uint256 amount) external nonReentrant {
        require(to != address(0) && to != address(this), "bad recipient");
        shares[msg.sender][side] -= amount;
        shares[to][side] += amount;
    }

    function report(bool outcome_) external {
        require(msg.sender == reporter && !reported, "cannot report");
        require(block.timestamp >= eventTime && block.timestamp < eventTime + 30 days, "outside window");
        reported = true;
        outcome = outcome_;
    }

    function redeem() external nonReentrant {
        require(reported || block.timestamp >= eventTime + 30 days, "undecided");
        mapping(bool => uint256) storage mine = shares[msg.sender];
        uint256 out = reported ? 2 * mine[outcome] : mine[true] + mine[false];
        mine[true] = 0;
        mine[false] = 0;
        _push(token, msg.sender, out);
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
