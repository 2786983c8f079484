// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

contract VestingRegistry {
    using SafeERC20 for IERC20;

    struct Grant {
        address holder;
        uint64 start;
        uint64 duration;
        uint256 total;
        uint256 released;
    }

    IERC20 public immutable token;
    uint256 public nextId = 1;
    mapping(uint256 => Grant) public grants;

    event Created(uint256 indexed id, address indexed holder, uint256 total);

    constructor(IERC20 token_) {
        token = token_;
    }

    modifier onlyHolder(uint256 id) {
        require(grants[id].holder == msg.sender, "not holder");
        _;
    }

    function create(address holder, uint128 total, uint64 start, uint64 duration) external returns (uint256) {
        require(duration > 0 && total > 0, "bad terms");
        token.safeTransferFrom(msg.sender, address(this), total);
        return _store(Grant(holder, start, duration, total, 0));
    }

    function releasable(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp <= g.start) return 0;
        uint256 elapsed = block.timestamp - g.start;
        uint256 vested = elapsed >= g.duration ? g.total : g.total * elapsed / g.duration;
        return vested > g.released ? vested - g.released : 0;
    }

    function release(uint256 id) external onlyHolder(id) returns (uint256 amount) {
        amount = releasable(id);
        grants[id].released += amount;
        token.safeTransfer(msg.sender, amount);
    }

    function assign(uint256 id, address to) external onlyHolder(id) {
        require(to != address(0), "zero holder");
        grants[id].holder = to;
    }

    /// Moves `amount` of a grant's face value into a new grant on the same schedule.
    function split(uint256 id, uint256 amount, address to) external onlyHolder(id) returns (uint256) {
        Grant storage g = grants[id];
        require(amount > 0 && amount < g.total, "bad amount");
        Grant memory part = Grant(to, g.start, g.duration, amount, 0);
        g.total -= amount;
        return _store(part);
    }

    function _store(Grant memory g) internal returns (uint256 id) {
        require(g.holder != address(0), "zero holder");
        id = nextId++;
        grants[id] = g;
        emit Created(id, g.holder, g.total);
    }
}
