// SPDX-License-Identifier: MIT
// Fully backed YES/NO shares, resolved by a named reporter. Losing shares become worthless
// and winning shares take all the backing. If nobody reports, each side redeems at one half.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract YesNoOutcomeShares {
    IERC20 public immutable cash;
    address public immutable reporter;
    uint256 public immutable eventTime;
    bool public resolved;
    bool public outcome;
    mapping(address => mapping(bool => uint256)) public held;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 c, address r, uint256 time) {
        require(r != address(0) && time > block.timestamp, "bad market");
        cash = c; reporter = r; eventTime = time;
    }

    function split(uint256 n) external lock {
        require(block.timestamp < eventTime, "closed");
        held[msg.sender][true] += n;
        held[msg.sender][false] += n;
        _pull(cash, n);
    }

    function merge(uint256 n) external lock {
        held[msg.sender][true] -= n;
        held[msg.sender][false] -= n;
        _push(cash, msg.sender, n);
    }

    function move(address to, bool side, uint256 n) external lock {
        require(to != address(0) && to != address(this), "bad recipient");
        held[msg.sender][side] -= n;
        held[to][side] += n;
    }

    function resolve(bool result) external {
        require(msg.sender == reporter && !resolved, "cannot resolve");
        require(block.timestamp >= eventTime && block.timestamp < eventTime + 14 days, "wrong time");
        resolved = true; outcome = result;
    }

    function redeem() external lock {
        require(resolved || block.timestamp >= eventTime + 14 days, "pending");
        mapping(bool => uint256) storage h = held[msg.sender];
        uint256 out = resolved ? h[outcome] : (h[true] + h[false]) / 2;
        h[true] = 0; h[false] = 0;
        _push(cash, msg.sender, out);
    }

    // Only plain, non-rebasing tokens are supported; short deliveries are rejected.
    function _pull(IERC20 t, uint256 amount) private {
        uint256 prior = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == prior + amount, "short delivery");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
