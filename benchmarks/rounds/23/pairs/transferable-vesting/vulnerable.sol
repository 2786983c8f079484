// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

contract VestingBook {
    using SafeToken for IERC20;

    struct Grant {
        address holder;
        uint64 start;
        uint64 cliff;
        uint64 duration;
        uint256 total;
        uint256 released;
    }

    IERC20 public immutable token;
    address public immutable admin;
    uint256 public grantCount;
    mapping(uint256 => Grant) public grants;

    event Granted(uint256 indexed id, address indexed holder, uint256 total);
    event Released(uint256 indexed id, uint256 amount);

    constructor(IERC20 token_) {
        token = token_;
        admin = msg.sender;
    }

    function create(address holder, uint256 total, uint64 start, uint64 cliff, uint64 duration)
        external
        returns (uint256 id)
    {
        require(msg.sender == admin, "not admin");
        require(holder != address(0) && total > 0, "bad grant");
        require(duration > 0 && cliff <= duration, "bad schedule");
        token.pull(msg.sender, total);
        id = ++grantCount;
        grants[id] = Grant(holder, start, cliff, duration, total, 0);
        emit Granted(id, holder, total);
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp < g.start + g.cliff) return 0;
        uint256 elapsed = block.timestamp - g.start;
        return elapsed >= g.duration ? g.total : g.total * elapsed / g.duration;
    }

    function releasable(uint256 id) public view returns (uint256) {
        uint256 amount = vested(id);
        uint256 released = grants[id].released;
        return amount > released ? amount - released : 0;
    }

    function release(uint256 id) external {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        uint256 amount = releasable(id);
        require(amount > 0, "nothing due");
        g.released += amount;
        token.push(msg.sender, amount);
        emit Released(id, amount);
    }

    function split(uint256 id, address to, uint256 amount) external returns (uint256 newId) {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        require(to != address(0), "zero address");
        require(amount > 0 && amount < g.total, "bad amount");
        g.total -= amount;
        newId = ++grantCount;
        grants[newId] = Grant(to, g.start, g.cliff, g.duration, amount, 0);
        emit Granted(newId, to, amount);
    }

    function assign(uint256 id, address to) external {
        require(msg.sender == grants[id].holder, "not holder");
        require(to != address(0), "zero address");
        grants[id].holder = to;
    }
}
