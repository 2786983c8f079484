// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

/// @notice Linear vesting grants that holders can hand over whole or in part.
contract VestingPositions {
    using SafeERC20 for IERC20;

    struct Grant {
        address holder;
        uint40 start;
        uint40 cliff;
        uint40 end;
        uint256 total;
        uint256 released;
    }

    IERC20 public immutable token;
    uint256 public count;
    mapping(uint256 => Grant) public grants;

    event Created(uint256 indexed id, address indexed holder, uint256 total);
    event Released(uint256 indexed id, uint256 amount);
    event Assigned(uint256 indexed id, address indexed holder);

    modifier onlyHolder(uint256 id) {
        require(grants[id].holder == msg.sender, "not holder");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(address holder, uint256 total, uint40 start, uint40 cliff, uint40 end) external returns (uint256 id) {
        require(holder != address(0) && total > 0, "bad grant");
        require(start <= cliff && cliff <= end && start < end, "bad schedule");
        token.safeTransferFrom(msg.sender, address(this), total);
        id = ++count;
        grants[id] = Grant(holder, start, cliff, end, total, 0);
        emit Created(id, holder, total);
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp < g.cliff) return 0;
        if (block.timestamp >= g.end) return g.total;
        return g.total * (block.timestamp - g.start) / (g.end - g.start);
    }

    function releasable(uint256 id) public view returns (uint256) {
        uint256 amount = vested(id);
        uint256 paid = grants[id].released;
        return amount > paid ? amount - paid : 0;
    }

    function release(uint256 id) external onlyHolder(id) returns (uint256 amount) {
        amount = releasable(id);
        grants[id].released += amount;
        token.safeTransfer(msg.sender, amount);
        emit Released(id, amount);
    }

    function assign(uint256 id, address to) external onlyHolder(id) {
        require(to != address(0), "zero address");
        grants[id].holder = to;
        emit Assigned(id, to);
    }

    function split(uint256 id, uint256 portion, address to) external onlyHolder(id) returns (uint256 newId) {
        Grant storage g = grants[id];
        require(to != address(0), "zero address");
        require(portion > 0 && portion < g.total, "bad portion");
        g.total -= portion;
        uint256 carried = g.released * portion / (g.total + portion);
        g.released -= carried;
        newId = ++count;
        grants[newId] = Grant(to, g.start, g.cliff, g.end, portion, carried);
        emit Created(newId, to, portion);
    }

    function merge(uint256 fromId, uint256 intoId) external onlyHolder(fromId) onlyHolder(intoId) {
        require(fromId != intoId, "same grant");
        Grant memory source = grants[fromId];
        Grant storage target = grants[intoId];
        require(source.start == target.start && source.cliff == target.cliff && source.end == target.end, "schedules differ");
        target.total += source.total;
        delete grants[fromId];
    }
}
