// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract VoteEscrowLocker {
    using SafeTransfer for IERC20;

    struct Lock {
        address holder;
        uint256 amount;
        uint256 end;
    }
    IERC20 public immutable token;
    uint256 public constant MAX_TIME = 208 weeks;
    uint256 public nextId = 1;
    mapping(uint256 => Lock) public locks;

    event Created(uint256 indexed id, address holder, uint256 amount, uint256 end);
    event Merged(uint256 indexed from, uint256 indexed to);

    constructor(IERC20 t) {
        token = t;
    }

    function create(uint256 amount, uint256 duration) external returns (uint256 id) {
        require(amount > 0 && duration >= 1 weeks && duration <= MAX_TIME, "bad lock");
        token.safeTransferFrom(msg.sender, address(this), amount);
        id = nextId++;
        locks[id] = Lock(msg.sender, amount, block.timestamp + duration);
        emit Created(id, msg.sender, amount, block.timestamp + duration);
    }

    function increase(uint256 id, uint256 amount) external {
        Lock storage l = locks[id];
        require(l.end > block.timestamp, "expired");
        l.amount += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function extend(uint256 id, uint256 end) external {
        Lock storage l = locks[id];
        require(l.holder == msg.sender, "not holder");
        require(end > l.end && end <= block.timestamp + MAX_TIME, "bad end");
        l.end = end;
    }

    function merge(uint256 from, uint256 to) external {
        Lock memory a = locks[from];
        Lock memory b = locks[to];
        require(a.holder == msg.sender && b.holder == msg.sender, "not holder");
        delete locks[from];
        locks[to] = Lock(msg.sender, a.amount + b.amount, a.end > b.end ? a.end : b.end);
        emit Merged(from, to);
    }

    function withdraw(uint256 id) external {
        Lock memory l = locks[id];
        require(l.holder == msg.sender, "not holder");
        require(block.timestamp >= l.end, "locked");
        delete locks[id];
        token.safeTransfer(msg.sender, l.amount);
    }

    function votingPower(uint256 id) external view returns (uint256) {
        Lock memory l = locks[id];
        if (l.end <= block.timestamp) return 0;
        return (l.amount * (l.end - block.timestamp)) / MAX_TIME;
    }
}
