// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev For plain ERC-20 tokens: no transfer fees, rebasing or hooks.
library SafeTransfer {
    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Linear, revocable token grants that holders may split and assign.
contract VestingRegistry {
    using SafeTransfer for IERC20;

    struct Grant {
        address holder;
        uint64 start;
        uint64 duration;
        uint256 family;
        uint256 total;
        uint256 released;
    }

    IERC20 public immutable token;
    address public immutable issuer;
    uint256 public grantCount;
    mapping(uint256 => Grant) public grants;
    mapping(uint256 => uint256) public revokedAt;
    mapping(uint256 => bool) public reclaimed;

    event Granted(uint256 indexed id, address indexed holder, uint256 total);

    constructor(IERC20 token_) {
        token = token_;
        issuer = msg.sender;
    }

    function grant(address holder, uint256 total, uint64 start, uint64 duration) external returns (uint256 id) {
        require(msg.sender == issuer, "not issuer");
        require(holder != address(0) && total > 0 && duration > 0, "bad grant");
        token.pull(msg.sender, total);
        id = ++grantCount;
        grants[id] = Grant(holder, start, duration, id, total, 0);
        emit Granted(id, holder, total);
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        uint256 t = revokedAt[g.family] == 0 ? block.timestamp : revokedAt[g.family];
        if (t <= g.start) return 0;
        if (t - g.start >= g.duration) return g.total;
        return g.total * (t - g.start) / g.duration;
    }

    function release(uint256 id) external {
        Grant storage g = grants[id];
        require(g.holder == msg.sender, "not holder");
        uint256 due = vested(id);
        require(due > g.released, "nothing due");
        uint256 amount = due - g.released;
        g.released = due;
        token.push(msg.sender, amount);
    }

    function split(uint256 id, address to, uint256 amount) external returns (uint256 newId) {
        Grant storage g = grants[id];
        require(g.holder == msg.sender && to != address(0), "not allowed");
        require(revokedAt[g.family] == 0, "revoked");
        require(amount >= 1e18 && amount <= g.total - g.released, "amount");
        g.total -= amount;
        newId = ++grantCount;
        grants[newId] = Grant(to, g.start, g.duration, g.family, amount, 0);
        emit Granted(newId, to, amount);
    }

    /// @notice Stops vesting for a grant and for everything split from it.
    function revoke(uint256 family) external {
        require(msg.sender == issuer, "not issuer");
        require(family != 0 && grants[family].family == family && revokedAt[family] == 0, "cannot revoke");
        revokedAt[family] = block.timestamp;
    }

    function reclaim(uint256 id) external {
        Grant storage g = grants[id];
        require(msg.sender == issuer, "not issuer");
        require(revokedAt[g.family] != 0 && !reclaimed[id], "cannot reclaim");
        reclaimed[id] = true;
        uint256 kept = vested(id);
        if (g.released > kept) kept = g.released;
        token.push(issuer, g.total - kept);
    }
}
