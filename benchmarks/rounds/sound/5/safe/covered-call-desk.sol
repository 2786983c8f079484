// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Physically settled calls on ETH. The buyer's premium is gone whether or not it exercises.
contract CoveredCallDesk {
    struct Option { address writer; address holder; uint256 size; uint256 strike; uint256 premium; uint256 offerEnd; uint256 expiry; bool closed; }

    IERC20 public immutable quote;
    Option[] public options;
    mapping(address => uint256) public quoteOwed;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 quote_) {
        quote = quote_;
    }

    /// `strike` is the total of quote tokens to pay for all the ETH sent.
    function write(uint256 strike, uint256 premium, uint256 offerEnd, uint256 expiry) external payable nonReentrant returns (uint256) {
        require(msg.value > 0 && strike > 0 && premium > 0, "amounts");
        require(block.timestamp < offerEnd && offerEnd < expiry, "dates");
        options.push(Option(msg.sender, address(0), msg.value, strike, premium, offerEnd, expiry, false));
        return options.length - 1;
    }

    function buy(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(!o.closed && o.holder == address(0) && block.timestamp < o.offerEnd, "not offered");
        o.holder = msg.sender;
        quoteOwed[o.writer] += o.premium;
        _pull(quote, o.premium);
    }

    function exercise(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(msg.sender == o.holder && !o.closed && block.timestamp < o.expiry, "denied");
        o.closed = true;
        quoteOwed[o.writer] += o.strike;
        _pull(quote, o.strike);
        _send(msg.sender, o.size);
    }

    function reclaim(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(msg.sender == o.writer && !o.closed, "denied");
        require(o.holder == address(0) || block.timestamp >= o.expiry, "live");
        o.closed = true;
        _send(msg.sender, o.size);
    }

    function collect() external nonReentrant {
        uint256 amount = quoteOwed[msg.sender];
        quoteOwed[msg.sender] = 0;
        _push(quote, msg.sender, amount);
    }

    function _pull(IERC20 asset, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        require(asset.transferFrom(msg.sender, address(this), amount), "pull failed");
        require(asset.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) require(asset.transfer(to, amount), "push failed");
    }

    function _send(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
