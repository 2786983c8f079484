// SPDX-License-Identifier: MIT
// Linear grants over two years. A grantee may cash out the unvested part at once,
// in which case half of that part is burned: the grantee loses it on purpose.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract ImpatientVestingBurn {
    struct Grant { address to; uint256 amount; uint256 taken; uint256 start; }
    address private constant DEAD = address(0xdEaD);
    uint256 public constant TERM = 730 days;
    IERC20 public immutable token;
    Grant[] public grants;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t) { token = t; }

    function grant(address to, uint256 amount) external lock returns (uint256) {
        require(to != address(0) && amount > 0, "bad grant");
        grants.push(Grant(to, amount, 0, block.timestamp));
        _pull(token, amount);
        return grants.length - 1;
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        uint256 age = block.timestamp - g.start;
        return age >= TERM ? g.amount : g.amount * age / TERM;
    }

    function claim(uint256 id) external lock {
        Grant storage g = grants[id];
        require(msg.sender == g.to, "not grantee");
        uint256 due = vested(id) - g.taken;
        g.taken += due;
        _push(token, msg.sender, due);
    }

    function cashOut(uint256 id, uint256 maxBurn) external lock {
        Grant memory g = grants[id];
        require(msg.sender == g.to, "not grantee");
        uint256 burn = (g.amount - vested(id) + 1) / 2;
        require(burn <= maxBurn, "burn too large");
        delete grants[id];
        _push(token, DEAD, burn);
        _push(token, msg.sender, g.amount - g.taken - burn);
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
