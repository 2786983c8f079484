// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @notice Locked governance tokens direct weekly emissions to gauges.
contract GaugeEscrow {
    struct Lock {
        address owner;
        uint256 amount;
        uint256 end;
        uint256 votedEpoch;
    }

    uint256 public constant MAX_LOCK = 104 weeks;
    IERC20 public immutable token;
    address public immutable governor;
    uint256 public lockCount;
    mapping(uint256 => Lock) public locks;
    mapping(address => bool) public isGauge;
    mapping(uint256 => uint256) public budget;
    mapping(uint256 => uint256) public totalWeight;
    mapping(uint256 => mapping(address => uint256)) public gaugeWeight;

    constructor(IERC20 token_) {
        token = token_;
        governor = msg.sender;
    }

    function epoch() public view returns (uint256) {
        return block.timestamp / 1 weeks;
    }

    function addGauge(address gauge) external {
        require(msg.sender == governor, "not governor");
        isGauge[gauge] = true;
    }

    function fundEpoch(uint256 amount) external {
        require(totalWeight[epoch()] > 0, "no votes yet");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
        budget[epoch()] += amount;
    }

    function createLock(uint256 amount, uint256 duration) external returns (uint256 id) {
        require(amount > 0 && duration >= 2 weeks && duration <= MAX_LOCK, "bad lock");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
        id = ++lockCount;
        locks[id] = Lock(msg.sender, amount, block.timestamp + duration, 0);
    }

    function merge(uint256 fromId, uint256 toId) external {
        require(fromId != toId, "same lock");
        Lock storage source = locks[fromId];
        Lock storage target = locks[toId];
        require(source.owner == msg.sender && target.owner == msg.sender, "not owner");
        target.amount += source.amount;
        if (source.end > target.end) target.end = source.end;
        delete locks[fromId];
    }

    function vote(uint256 id, address gauge) external {
        Lock storage l = locks[id];
        uint256 current = epoch();
        require(l.owner == msg.sender, "not owner");
        require(isGauge[gauge], "unknown gauge");
        require(l.votedEpoch < current, "already voted");
        uint256 epochEnd = (current + 1) * 1 weeks;
        require(l.end > epochEnd, "lock ends too soon");
        uint256 weight = l.amount * (l.end - epochEnd) / MAX_LOCK;
        l.votedEpoch = current;
        gaugeWeight[current][gauge] += weight;
        totalWeight[current] += weight;
    }

    function distribute(uint256 pastEpoch, address gauge) external {
        require(pastEpoch < epoch(), "epoch running");
        uint256 weight = gaugeWeight[pastEpoch][gauge];
        require(weight > 0, "nothing due");
        gaugeWeight[pastEpoch][gauge] = 0;
        require(token.transfer(gauge, budget[pastEpoch] * weight / totalWeight[pastEpoch]), "transfer failed");
    }

    function withdraw(uint256 id) external {
        Lock memory l = locks[id];
        require(l.owner == msg.sender, "not owner");
        require(block.timestamp >= l.end, "still locked");
        delete locks[id];
        require(token.transfer(msg.sender, l.amount), "transfer failed");
    }
}
