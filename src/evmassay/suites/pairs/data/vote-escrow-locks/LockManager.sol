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

contract LockManager {
    using SafeERC20 for IERC20;

    struct Lock {
        address owner;
        address operator;
        uint256 amount;
        uint256 end;
    }

    uint256 public constant MAX_TIME = 4 * 365 days;
    IERC20 public immutable token;
    uint256 public lastId;
    mapping(uint256 => Lock) public locks;

    event Transfer(address indexed from, address indexed to, uint256 indexed id);

    constructor(IERC20 token_) {
        token = token_;
    }

    modifier authorized(uint256 id) {
        require(msg.sender == locks[id].owner || msg.sender == locks[id].operator, "not authorized");
        _;
    }

    function createLock(uint256 amount, uint256 duration) external returns (uint256 id) {
        require(amount > 0 && duration > 0 && duration <= MAX_TIME, "bad lock");
        token.safeTransferFrom(msg.sender, address(this), amount);
        id = ++lastId;
        locks[id] = Lock(msg.sender, address(0), amount, block.timestamp + duration);
        emit Transfer(address(0), msg.sender, id);
    }

    function approve(address operator, uint256 id) external {
        require(msg.sender == locks[id].owner, "not owner");
        locks[id].operator = operator;
    }

    function transferLock(address to, uint256 id) external authorized(id) {
        require(to != address(0), "zero receiver");
        Lock storage l = locks[id];
        emit Transfer(l.owner, to, id);
        l.owner = to;
    }

    function extend(uint256 id, uint256 end) external authorized(id) {
        require(end > locks[id].end && end <= block.timestamp + MAX_TIME, "bad end");
        locks[id].end = end;
    }

    function merge(uint256 from, uint256 into) external authorized(from) authorized(into) {
        require(from != into, "same lock");
        Lock memory src = locks[from];
        delete locks[from];
        Lock storage dst = locks[into];
        dst.amount += src.amount;
        if (src.end > dst.end) dst.end = src.end;
        emit Transfer(src.owner, address(0), from);
    }

    function withdraw(uint256 id) external authorized(id) {
        Lock memory l = locks[id];
        require(block.timestamp >= l.end, "still locked");
        delete locks[id];
        token.safeTransfer(l.owner, l.amount);
        emit Transfer(l.owner, address(0), id);
    }

    function powerOf(uint256 id) external view returns (uint256) {
        Lock storage l = locks[id];
        return l.end > block.timestamp ? l.amount * (l.end - block.timestamp) / MAX_TIME : 0;
    }
}
