// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

/// Token locks that direct a weekly incentive budget between gauges.
contract GaugeEscrow {
    using SafeERC20 for IERC20;

    struct Lock {
        address owner;
        uint256 amount;
        uint256 end;
        uint256 lastVoted;
    }

    uint256 public constant MAX_LOCK = 104 weeks;
    IERC20 public immutable token;
    address public immutable council;
    uint256 public lockCount;
    mapping(uint256 => Lock) public locks;
    mapping(address => bool) public isGauge;
    mapping(uint256 => uint256) public budget;
    mapping(uint256 => uint256) public totalWeight;
    mapping(uint256 => mapping(address => uint256)) public weight;

    event Voted(uint256 indexed id, address indexed gauge, uint256 power);

    modifier onlyHolder(uint256 id) {
        require(locks[id].owner == msg.sender, "not holder");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
        council = msg.sender;
    }

    function epoch() public view returns (uint256) {
        return block.timestamp / 1 weeks;
    }

    function addGauge(address gauge) external {
        require(msg.sender == council, "not council");
        isGauge[gauge] = true;
    }

    function fund(uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        budget[epoch()] += amount;
    }

    function createLock(uint256 amount, uint256 duration) external returns (uint256 id) {
        require(amount > 0 && duration >= 2 weeks && duration <= MAX_LOCK, "bad lock");
        token.safeTransferFrom(msg.sender, address(this), amount);
        id = ++lockCount;
        locks[id] = Lock(msg.sender, amount, block.timestamp + duration, 0);
    }

    function merge(uint256 from, uint256 into) external onlyHolder(from) onlyHolder(into) {
        require(from != into, "same lock");
        Lock memory source = locks[from];
        Lock storage target = locks[into];
        target.amount += source.amount;
        if (source.end > target.end) target.end = source.end;
        delete locks[from];
    }

    function withdraw(uint256 id) external onlyHolder(id) {
        Lock memory l = locks[id];
        require(block.timestamp >= l.end, "locked");
        delete locks[id];
        token.safeTransfer(msg.sender, l.amount);
    }

    function vote(uint256 id, address gauge) external onlyHolder(id) {
        Lock storage l = locks[id];
        uint256 e = epoch();
        uint256 epochEnd = (e + 1) * 1 weeks;
        require(isGauge[gauge], "unknown gauge");
        require(l.lastVoted < e, "voted");
        require(l.end > epochEnd, "expiring");
        uint256 power = (l.amount * (l.end - epochEnd)) / MAX_LOCK;
        l.lastVoted = e;
        weight[e][gauge] += power;
        totalWeight[e] += power;
        emit Voted(id, gauge, power);
    }

    function distribute(uint256 e, address gauge) external {
        require(e < epoch(), "epoch open");
        uint256 w = weight[e][gauge];
        require(w > 0, "no weight");
        weight[e][gauge] = 0;
        token.safeTransfer(gauge, (budget[e] * w) / totalWeight[e]);
    }

    function rollOver(uint256 e) external {
        require(e < epoch() && totalWeight[e] == 0, "not idle");
        budget[epoch()] += budget[e];
        budget[e] = 0;
    }
}
