// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Four-year employee grants with a one-year cliff. When the employer ends a grant, the employee
// keeps what has vested and forfeits the rest to the employer on purpose.
contract LeaverForfeitVesting {
    struct Grant { address employee; uint256 total; uint256 claimed; uint256 start; bool ended; }

    uint256 public constant CLIFF = 365 days;
    uint256 public constant TERM = 4 * 365 days;
    IERC20 public immutable token;
    address public immutable employer;
    Grant[] public grants;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_) {
        token = token_;
        employer = msg.sender;
    }

    function grant(address employee, uint128 amount) external nonReentrant returns (uint256 id) {
        require(msg.sender == employer && employee != address(0) && amount > 0, "bad grant");
        id = grants.length;
        grants.push(Grant(employee, amount, 0, block.timestamp, false));
        _pull(token, amount);
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        uint256 elapsed = block.timestamp - g.start;
        if (g.ended || elapsed >= TERM) return g.total;
        return elapsed < CLIFF ? 0 : g.total * elapsed / TERM;
    }

    function claim(uint256 id) external nonReentrant {
        Grant storage g = grants[id];
        require(msg.sender == g.employee, "not employee");
        uint256 amount = vested(id) - g.claimed;
        g.claimed += amount;
        _push(token, msg.sender, amount);
    }

    function end(uint256 id) external nonReentrant {
        Grant storage g = grants[id];
        require(msg.sender == employer && !g.ended, "cannot end");
        uint256 kept = vested(id);
        uint256 forfeited = g.total - kept;
        g.total = kept;
        g.ended = true;
        _push(token, employer, forfeited);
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
