// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Covered calls on ether, priced in a token. The buyer loses the premium to the writer;
// the writer loses the upside if the buyer exercises before expiry.
contract CoveredEtherCalls {
    struct Option { address writer; address holder; uint256 size; uint256 strike; uint256 premium; uint256 expiry; }

    IERC20 public immutable token;
    uint256 public count;
    mapping(uint256 => Option) public options;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function write(uint256 strike, uint256 premium, uint256 expiry) external payable nonReentrant returns (uint256 id) {
        require(msg.value > 0 && strike > 0 && premium > 0, "bad terms");
        require(expiry > block.timestamp && expiry <= block.timestamp + 730 days, "bad expiry");
        id = ++count;
        options[id] = Option(msg.sender, address(0), msg.value, strike, premium, expiry);
    }

    function buy(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(o.holder == address(0) && block.timestamp < o.expiry, "not for sale");
        o.holder = msg.sender;
        credit[o.writer] += o.premium;
        _pull(token, o.premium);
    }

    function exercise(uint256 id, address to) external nonReentrant {
        Option memory o = options[id];
        require(msg.sender == o.holder && block.timestamp < o.expiry, "cannot exercise");
        delete options[id];
        credit[o.writer] += o.strike;
        _pull(token, o.strike);
        _send(to, o.size);
    }

    function reclaim(uint256 id, address to) external nonReentrant {
        Option memory o = options[id];
        require(msg.sender == o.writer, "not writer");
        require(o.holder == address(0) || block.timestamp >= o.expiry, "option live");
        delete options[id];
        _send(to, o.size);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(token, msg.sender, amount);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
        (bool ok, ) = to.call{value: amount}("");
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
