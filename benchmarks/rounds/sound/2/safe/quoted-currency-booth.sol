// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Dealer booth trading a token against ether at posted prices. Customers lose the spread to the
// dealer; the dealer loses to arbitrageurs if a quote goes off-market before its hour is up.
contract QuotedCurrencyBooth {
    IERC20 public immutable token;
    address public immutable dealer;
    uint256 public bid; // wei per 1e18 token units
    uint256 public ask;
    uint256 public validUntil;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    modifier onlyDealer() {
        require(msg.sender == dealer, "not dealer");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
        dealer = msg.sender;
    }

    function quote(uint128 bid_, uint128 ask_) external onlyDealer {
        require(bid_ > 0 && ask_ > bid_, "crossed quote");
        bid = bid_;
        ask = ask_;
        validUntil = block.timestamp + 1 hours;
    }

    function stock(uint256 tokens) external payable onlyDealer nonReentrant {
        _pull(token, tokens);
    }

    function unstock(uint256 tokens, uint256 value) external onlyDealer nonReentrant {
        _push(token, dealer, tokens);
        if (value > 0) _pay(value);
    }

    function buy(uint256 minOut) external payable nonReentrant {
        require(block.timestamp < validUntil, "no quote");
        uint256 out = msg.value * 1e18 / ask;
        require(out > 0 && out >= minOut, "slippage");
        _push(token, msg.sender, out);
    }

    function sell(uint256 amount, uint256 minOut) external nonReentrant {
        require(block.timestamp < validUntil, "no quote");
        uint256 out = amount * bid / 1e18;
        require(out > 0 && out >= minOut, "slippage");
        _pull(token, amount);
        _pay(out);
    }

    function _pay(uint256 value) private {
        (bool ok, ) = msg.sender.call{value: value}("");
        require(ok, "send failed");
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
