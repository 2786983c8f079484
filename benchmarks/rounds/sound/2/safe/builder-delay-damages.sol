// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Building contract with liquidated damages. The builder loses 1% of the price to the client for
// each full day late, as certified by an agreed surveyor, and all of it after 100 days.
contract BuilderDelayDamages {
    IERC20 public immutable token;
    address public immutable client;
    address public immutable builder;
    address public immutable surveyor;
    uint256 public immutable price;
    uint256 public dueAt;
    bool public closed;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, address builder_, address surveyor_, uint128 price_) {
        require(builder_ != address(0) && surveyor_ != address(0) && price_ > 0, "bad terms");
        require(surveyor_ != builder_ && surveyor_ != msg.sender, "surveyor not neutral");
        token = token_;
        client = msg.sender;
        builder = builder_;
        surveyor = surveyor_;
        price = price_;
    }

    function fund() external nonReentrant {
        require(msg.sender == client && dueAt == 0, "cannot fund");
        dueAt = block.timestamp + 120 days;
        _pull(token, price);
    }

    function certify(uint256 finishedAt) external nonReentrant {
        require(msg.sender == surveyor && dueAt != 0 && !closed, "cannot certify");
        require(finishedAt <= block.timestamp && finishedAt >= dueAt - 120 days, "bad date");
        closed = true;
        uint256 late = finishedAt > dueAt ? (finishedAt - dueAt) / 1 days : 0;
        uint256 damages = late >= 100 ? price : price * late / 100;
        credit[client] += damages;
        credit[builder] += price - damages;
    }

    function abandon() external nonReentrant {
        require(dueAt != 0 && !closed, "nothing open");
        require(msg.sender == builder || (msg.sender == client && block.timestamp >= dueAt + 130 days), "cannot abandon");
        closed = true;
        credit[client] += price;
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(token, msg.sender, amount);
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
