// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {RateKeeper} from "./RateKeeper.sol";

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Buys and sells a token for ether out of the dealer's own stock, at the market rate with a spread.
contract BureauDeChange {
    uint256 public constant SPREAD_BPS = 150;

    IERC20 public immutable token;
    RateKeeper public immutable keeper;
    address public immutable dealer;

    event Bought(address indexed customer, uint256 paid, uint256 tokens);
    event Sold(address indexed customer, uint256 tokens, uint256 paid);

    modifier onlyDealer() {
        require(msg.sender == dealer, "not the dealer");
        _;
    }

    constructor(IERC20 token_, RateKeeper keeper_) {
        token = token_;
        keeper = keeper_;
        dealer = msg.sender;
    }

    function stock(uint256 tokens) external payable onlyDealer {
        require(token.transferFrom(msg.sender, address(this), tokens), "transfer failed");
    }

    function unstock(uint256 tokens, uint256 ethers) external onlyDealer {
        require(token.transfer(msg.sender, tokens), "transfer failed");
        _send(ethers);
    }

    function buy(uint256 minTokens) external payable returns (uint256 tokens) {
        uint256 ask = keeper.rate() * (10_000 + SPREAD_BPS) / 10_000;
        tokens = msg.value * 1e18 / ask;
        require(tokens >= minTokens, "rate moved");
        require(token.transfer(msg.sender, tokens), "transfer failed");
        emit Bought(msg.sender, msg.value, tokens);
    }

    function sell(uint256 tokens, uint256 minPaid) external returns (uint256 paid) {
        uint256 bid = keeper.update() * (10_000 - SPREAD_BPS) / 10_000;
        paid = tokens * bid / 1e18;
        require(paid >= minPaid, "rate moved");
        require(token.transferFrom(msg.sender, address(this), tokens), "transfer failed");
        emit Sold(msg.sender, tokens, paid);
        _send(paid);
    }

    function _send(uint256 amount) private {
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }
}
