// SPDX-License-Identifier: MIT
// A sponsor matches public gifts one for one until the budget or the time runs out.
// Donors and the sponsor give their tokens away on purpose; the charity receives them.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract MatchedGivingDrive {
    IERC20 public immutable token;
    address public immutable sponsor;
    address public immutable charity;
    uint256 public immutable endsAt;
    uint256 public budget;
    uint256 public raised;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t, address c) {
        require(c != address(0), "zero charity");
        token = t; charity = c; sponsor = msg.sender;
        endsAt = block.timestamp + 30 days;
    }

    function addBudget(uint256 amount) external lock {
        require(msg.sender == sponsor && block.timestamp < endsAt, "cannot fund");
        budget += amount;
        _pull(token, amount);
    }

    function give(uint256 amount, uint256 minMatch) external lock {
        require(block.timestamp < endsAt && amount > 0, "cannot give");
        uint256 matched = amount < budget ? amount : budget;
        require(matched >= minMatch, "match used up");
        budget -= matched;
        raised += amount + matched;
        _pull(token, amount);
    }

    function forward() external lock {
        uint256 amount = raised;
        raised = 0;
        _push(token, charity, amount);
    }

    function returnBudget() external lock {
        require(block.timestamp >= endsAt, "running");
        uint256 amount = budget;
        budget = 0;
        _push(token, sponsor, amount);
    }

    // Only plain, non-rebasing tokens are supported; short deliveries are rejected.
    function _pull(IERC20 t, uint256 amount) private {
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "short delivery");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
