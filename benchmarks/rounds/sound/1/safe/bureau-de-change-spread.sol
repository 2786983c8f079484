// SPDX-License-Identifier: MIT
// A dealer quotes a bid and a higher ask for a token from their own stock.
// Customers lose the spread on every round trip; the dealer loses if a live quote is off market.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract BureauDeChangeSpread {
    IERC20 public immutable token;
    address public immutable dealer;
    uint256 public bid;
    uint256 public ask;
    uint256 public goodUntil;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    modifier onlyDealer() {
        require(msg.sender == dealer, "not dealer");
        _;
    }

    constructor(IERC20 t) { token = t; dealer = msg.sender; }

    function quote(uint256 b, uint256 a) external onlyDealer lock {
        require(b > 0 && a > b, "bad quote");
        bid = b; ask = a; goodUntil = block.timestamp + 1 hours;
    }

    function stock(uint256 tokens) external payable onlyDealer lock {
        if (tokens > 0) _pull(token, tokens);
    }

    function unstock(uint256 tokens, uint256 value) external onlyDealer lock {
        _push(token, dealer, tokens);
        if (value > 0) _send(dealer, value);
    }

    function buy(uint256 minTokens) external payable lock {
        require(block.timestamp < goodUntil, "quote expired");
        uint256 out = msg.value * 1e18 / ask;
        require(out > 0 && out >= minTokens, "slippage");
        _push(token, msg.sender, out);
    }

    function sell(uint256 tokens, uint256 minEther) external lock {
        require(block.timestamp < goodUntil, "quote expired");
        uint256 out = tokens * bid / 1e18;
        require(out > 0 && out >= minEther, "slippage");
        _pull(token, tokens);
        _send(msg.sender, out);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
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
