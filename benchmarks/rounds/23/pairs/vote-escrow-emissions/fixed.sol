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

contract EmissionVoter {
    using SafeToken for IERC20;

    struct Lock {
        address owner;
        uint256 amount;
        uint256 end;
        uint256 lastVoted;
    }

    uint256 public constant EPOCH = 7 days;
    uint256 public constant MAX_LOCK = 104 weeks;
    IERC20 public immutable token;
    address public immutable governor;
    uint256 public lockCount;
    mapping(uint256 => Lock) public locks;
    mapping(address => bool) public isGauge;
    mapping(uint256 => uint256) public budget;
    mapping(uint256 => uint256) public totalVotes;
    mapping(uint256 => mapping(address => uint256)) public votes;

    constructor(IERC20 token_) {
        token = token_;
        governor = msg.sender;
    }

    function epoch() public view returns (uint256) {
        return block.timestamp / EPOCH;
    }

    function addGauge(address gauge) external {
        require(msg.sender == governor, "not governor");
        isGauge[gauge] = true;
    }

    function fund(uint256 amount) external {
        token.pull(msg.sender, amount);
        budget[epoch()] += amount;
    }

    function createLock(uint256 amount, uint256 duration) external returns (uint256 id) {
        require(amount > 0 && duration >= EPOCH && duration <= MAX_LOCK, "bad lock");
        token.pull(msg.sender, amount);
        id = ++lockCount;
        locks[id] = Lock(msg.sender, amount, block.timestamp + duration, 0);
    }

    function merge(uint256 from, uint256 to) external {
        require(from != to, "same lock");
        Lock memory source = locks[from];
        Lock storage target = locks[to];
        require(source.owner == msg.sender && target.owner == msg.sender, "not owner");
        require(source.lastVoted < epoch(), "voted");
        target.amount += source.amount;
        if (source.end > target.end) target.end = source.end;
        delete locks[from];
    }

    function withdraw(uint256 id) external {
        Lock memory l = locks[id];
        require(l.owner == msg.sender, "not owner");
        require(block.timestamp >= l.end, "locked");
        delete locks[id];
        token.push(msg.sender, l.amount);
    }

    function vote(uint256 id, address gauge) external {
        Lock storage l = locks[id];
        uint256 e = epoch();
        uint256 close = (e + 1) * EPOCH;
        require(l.owner == msg.sender && isGauge[gauge], "not allowed");
        require(l.lastVoted < e, "voted");
        require(l.end > close, "expiring");
        uint256 weight = l.amount * (l.end - close) / MAX_LOCK;
        l.lastVoted = e;
        votes[e][gauge] += weight;
        totalVotes[e] += weight;
    }

    function distribute(uint256 e, address gauge) external {
        require(e < epoch(), "epoch open");
        uint256 weight = votes[e][gauge];
        require(weight > 0, "no votes");
        votes[e][gauge] = 0;
        token.push(gauge, budget[e] * weight / totalVotes[e]);
    }

    function rollOver(uint256 e) external {
        require(e < epoch() && totalVotes[e] == 0, "not idle");
        budget[epoch()] += budget[e];
        budget[e] = 0;
    }
}
