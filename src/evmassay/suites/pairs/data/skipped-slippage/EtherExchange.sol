// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";

/// A constant-product exchange between ether and one standard token. Its own token is a share of the reserves.
contract EtherExchange is ERC20, ReentrancyGuard {
    uint256 public constant FEE_BPS = 30;
    uint256 private constant LOCKED_SHARES = 1e6;

    IERC20 public immutable traded;
    uint256 public etherReserve;
    uint256 public tokenReserve;

    event Bought(address indexed trader, uint256 paid, uint256 received, uint256 minOut);
    event Sold(address indexed trader, uint256 paid, uint256 received, uint256 minOut);

    modifier before(uint256 deadline) {
        require(block.timestamp <= deadline, "expired");
        _;
    }

    constructor(IERC20 traded_) ERC20("Exchange Share", "EXS") {
        traded = traded_;
    }

    function provide(uint256 maxTokens, uint256 minShares) external payable nonReentrant returns (uint256 shares) {
        uint256 tokens = maxTokens;
        if (totalSupply() == 0) {
            _mint(address(0xdead), LOCKED_SHARES);
            shares = msg.value - LOCKED_SHARES;
        } else {
            tokens = msg.value * tokenReserve / etherReserve + 1;
            shares = msg.value * totalSupply() / etherReserve;
        }
        require(tokens > 0 && tokens <= maxTokens && shares >= minShares, "price moved");
        etherReserve += msg.value;
        tokenReserve += tokens;
        _mint(msg.sender, shares);
        require(traded.transferFrom(msg.sender, address(this), tokens), "transfer failed");
    }

    function remove(uint256 shares, uint256 minEther, uint256 minTokens) external nonReentrant {
        uint256 ethers = shares * etherReserve / totalSupply();
        uint256 tokens = shares * tokenReserve / totalSupply();
        require(ethers >= minEther && tokens >= minTokens, "price moved");
        _burn(msg.sender, shares);
        etherReserve -= ethers;
        tokenReserve -= tokens;
        require(traded.transfer(msg.sender, tokens), "transfer failed");
        _send(ethers);
    }

    function quote(uint256 amountIn, bool buying) public view returns (uint256) {
        (uint256 reserveIn, uint256 reserveOut) = buying ? (etherReserve, tokenReserve) : (tokenReserve, etherReserve);
        uint256 net = amountIn * (10_000 - FEE_BPS) / 10_000;
        return net * reserveOut / (reserveIn + net);
    }

    function buy(uint256 minOut, uint256 deadline) external payable nonReentrant before(deadline) {
        uint256 out = quote(msg.value, true);
        require(out > 0, "too little out");
        etherReserve += msg.value;
        tokenReserve -= out;
        require(traded.transfer(msg.sender, out), "transfer failed");
        emit Bought(msg.sender, msg.value, out, minOut);
    }

    function sell(uint256 tokens, uint256 minOut, uint256 deadline) external nonReentrant before(deadline) {
        uint256 out = quote(tokens, false);
        require(out > 0 && out >= minOut, "too little out");
        tokenReserve += tokens;
        etherReserve -= out;
        require(traded.transferFrom(msg.sender, address(this), tokens), "transfer failed");
        emit Sold(msg.sender, tokens, out, minOut);
        _send(out);
    }

    function _send(uint256 amount) private {
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }
}
