// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Membership stake with a 21-day unbonding wait. A staker in a hurry can offer the exit ticket at
// a 2% discount; any outsider who advances the tokens gains that discount when the wait ends.
contract UnbondingQueueFastExit {
    struct Exit { address owner; uint256 amount; uint256 readyAt; bool forSale; }

    IERC20 public immutable token;
    uint256 public count;
    mapping(address => uint256) public staked;
    mapping(uint256 => Exit) public exits;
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

    function stake(uint256 amount) external nonReentrant {
        staked[msg.sender] += amount;
        _pull(token, amount);
    }

    function unbond(uint256 amount) external nonReentrant returns (uint256 id) {
        require(amount > 0 && amount <= staked[msg.sender], "bad amount");
        staked[msg.sender] -= amount;
        id = ++count;
        exits[id] = Exit(msg.sender, amount, block.timestamp + 21 days, false);
    }

    function setForSale(uint256 id, bool forSale) external nonReentrant {
        require(msg.sender == exits[id].owner, "not owner");
        exits[id].forSale = forSale;
    }

    function advance(uint256 id) external nonReentrant {
        Exit storage e = exits[id];
        require(e.forSale && block.timestamp + 3 days < e.readyAt, "not for sale");
        address seller = e.owner;
        uint256 price = e.amount - e.amount / 50;
        e.owner = msg.sender;
        e.forSale = false;
        _pull(token, price);
        _push(token, seller, price);
    }

    function finish(uint256 id) external nonReentrant {
        Exit memory e = exits[id];
        require(msg.sender == e.owner && block.timestamp >= e.readyAt, "not ready");
        delete exits[id];
        _push(token, msg.sender, e.amount);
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
