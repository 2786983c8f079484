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
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Locked positions that direct weekly emissions to gauges, one vote per locked token.
contract GaugeEscrow is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Lock {
        address owner;
        uint256 amount;
        uint256 end;
        uint256 lastVoted;
    }

    uint256 public constant WEEK = 7 days;
    uint256 public constant MAX_LOCK = 104 weeks;
    IERC20 public immutable token;
    IERC20 public immutable emissionToken;
    address public immutable governor;

    uint256 public nextId = 1;
    mapping(uint256 => Lock) public locks;
    mapping(address => bool) public isGauge;
    mapping(uint256 => uint256) public budget;
    mapping(uint256 => uint256) public totalVotes;
    mapping(uint256 => mapping(address => uint256)) public votes;
    mapping(uint256 => mapping(address => bool)) public distributed;

    modifier onlyHolder(uint256 id) {
        require(locks[id].owner == msg.sender, "not holder");
        _;
    }

    constructor(IERC20 token_, IERC20 emissionToken_) {
        token = token_;
        emissionToken = emissionToken_;
        governor = msg.sender;
    }

    function epoch() public view returns (uint256) {
        return block.timestamp / WEEK;
    }

    function addGauge(address gauge) external {
        require(msg.sender == governor && gauge != address(0), "not allowed");
        isGauge[gauge] = true;
    }

    function fund(uint256 amount) external nonReentrant {
        require(totalVotes[epoch()] > 0, "no votes yet");
        budget[epoch()] += amount;
        emissionToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function createLock(uint256 amount, uint256 duration) external nonReentrant returns (uint256 id) {
        require(amount > 0 && duration >= 4 weeks && duration <= MAX_LOCK, "bad lock");
        id = nextId++;
        locks[id] = Lock(msg.sender, amount, block.timestamp + duration, 0);
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function transferLock(uint256 id, address to) external onlyHolder(id) {
        require(to != address(0), "zero address");
        locks[id].owner = to;
    }

    function split(uint256 id, uint256 amount) external onlyHolder(id) returns (uint256 newId) {
        Lock storage l = locks[id];
        require(amount > 0 && amount < l.amount, "bad amount");
        l.amount -= amount;
        newId = nextId++;
        locks[newId] = Lock(msg.sender, amount, l.end, l.lastVoted);
    }

    function merge(uint256 from, uint256 to) external onlyHolder(from) onlyHolder(to) {
        require(from != to, "same lock");
        Lock memory src = locks[from];
        Lock storage dst = locks[to];
        dst.amount += src.amount;
        if (src.end > dst.end) dst.end = src.end;
        if (src.lastVoted > dst.lastVoted) dst.lastVoted = src.lastVoted;
        delete locks[from];
    }

    function vote(uint256 id, address gauge) external onlyHolder(id) {
        Lock storage l = locks[id];
        uint256 e = epoch();
        require(isGauge[gauge], "unknown gauge");
        require(l.lastVoted < e, "already voted");
        require(l.end >= (e + 1) * WEEK, "lock expiring");
        l.lastVoted = e;
        votes[e][gauge] += l.amount;
        totalVotes[e] += l.amount;
    }

    function withdraw(uint256 id) external onlyHolder(id) nonReentrant {
        Lock memory l = locks[id];
        require(block.timestamp >= l.end, "locked");
        delete locks[id];
        token.safeTransfer(msg.sender, l.amount);
    }

    function distribute(uint256 e, address gauge) external nonReentrant {
        require(e < epoch() && !distributed[e][gauge] && votes[e][gauge] > 0, "nothing due");
        distributed[e][gauge] = true;
        emissionToken.safeTransfer(gauge, budget[e] * votes[e][gauge] / totalVotes[e]);
    }
}
