// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Locks governance tokens for linearly decaying voting power.
contract VoteEscrow {
    using SafeERC20 for IERC20;

    struct Lock {
        address owner;
        uint256 amount;
        uint256 end;
    }

    uint256 public constant MAX_TIME = 208 weeks;

    IERC20 public immutable token;
    uint256 public lockCount;
    uint256 public totalLocked;
    mapping(uint256 => Lock) public locks;

    event Updated(uint256 indexed id, address indexed owner, uint256 amount, uint256 end);
    event Removed(uint256 indexed id);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    modifier onlyHolder(uint256 id) {
        require(locks[id].owner == msg.sender, "not holder");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(uint256 amount, uint256 duration) external nonReentrant returns (uint256 id) {
        require(amount > 0, "zero amount");
        id = ++lockCount;
        _store(id, Lock(msg.sender, amount, _unlockTime(duration)));
        totalLocked += amount;
        token.pull(msg.sender, amount);
    }

    function increase(uint256 id, uint256 amount) external nonReentrant onlyHolder(id) {
        Lock memory l = locks[id];
        require(l.end > block.timestamp, "expired");
        l.amount += amount;
        _store(id, l);
        totalLocked += amount;
        token.pull(msg.sender, amount);
    }

    function extend(uint256 id, uint256 duration) external nonReentrant onlyHolder(id) {
        Lock memory l = locks[id];
        uint256 end = _unlockTime(duration);
        require(end > l.end, "not longer");
        l.end = end;
        _store(id, l);
    }

    function split(uint256 id, uint256 amount) external nonReentrant onlyHolder(id) returns (uint256 newId) {
        Lock memory l = locks[id];
        require(amount > 0 && amount < l.amount, "bad amount");
        l.amount -= amount;
        newId = ++lockCount;
        _store(newId, Lock(l.owner, amount, l.end));
    }

    function merge(uint256 from, uint256 into) external nonReentrant onlyHolder(from) onlyHolder(into) {
        require(from != into, "same lock");
        Lock memory source = locks[from];
        Lock memory target = locks[into];
        target.amount += source.amount;
        if (source.end > target.end) target.end = source.end;
        delete locks[from];
        emit Removed(from);
        _store(into, target);
    }

    function withdraw(uint256 id) external nonReentrant onlyHolder(id) {
        Lock memory l = locks[id];
        require(block.timestamp >= l.end, "still locked");
        delete locks[id];
        totalLocked -= l.amount;
        token.safeTransfer(msg.sender, l.amount);
        emit Removed(id);
    }

    function votingPower(uint256 id) external view returns (uint256) {
        Lock storage l = locks[id];
        return l.end > block.timestamp ? l.amount * (l.end - block.timestamp) / MAX_TIME : 0;
    }

    function _unlockTime(uint256 duration) private view returns (uint256 end) {
        require(duration <= MAX_TIME, "too long");
        end = (block.timestamp + duration) / 1 weeks * 1 weeks;
        require(end > block.timestamp, "too short");
    }

    function _store(uint256 id, Lock memory l) private {
        locks[id] = l;
        emit Updated(id, l.owner, l.amount, l.end);
    }
}
