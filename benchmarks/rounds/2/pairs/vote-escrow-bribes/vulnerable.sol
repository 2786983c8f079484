// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// Vote-escrow locks with weekly gauge voting and per-gauge incentives.
contract EscrowVoter is ReentrancyGuard {
    struct Lock {
        address owner;
        uint256 amount;
        uint256 end;
        uint256 lastVoted;
    }

    uint256 public constant MAX_TIME = 104 weeks;
    IERC20 public immutable token;
    IERC20 public immutable incentive;
    uint256 public nextId = 1;
    mapping(uint256 => Lock) public locks;
    mapping(uint256 => mapping(address => uint256)) public gaugeVotes;
    mapping(uint256 => mapping(address => uint256)) public pot;
    mapping(uint256 => mapping(address => mapping(address => uint256))) public votesBy;

    constructor(IERC20 token_, IERC20 incentive_) {
        token = token_;
        incentive = incentive_;
    }

    function epoch() public view returns (uint256) {
        return block.timestamp / 1 weeks;
    }

    function power(uint256 id) public view returns (uint256) {
        Lock storage l = locks[id];
        return l.end > block.timestamp ? l.amount * (l.end - block.timestamp) / MAX_TIME : 0;
    }

    function createLock(uint256 amount, uint256 duration) external nonReentrant returns (uint256 id) {
        require(amount > 0 && duration >= 1 weeks && duration <= MAX_TIME, "bad lock");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        id = nextId++;
        locks[id] = Lock(msg.sender, amount, block.timestamp + duration, 0);
    }

    function merge(uint256 from, uint256 to) external nonReentrant {
        Lock storage a = locks[from];
        Lock storage b = locks[to];
        require(from != to && a.owner == msg.sender && b.owner == msg.sender, "bad ids");
        b.amount += a.amount;
        if (a.end > b.end) b.end = a.end;
        delete locks[from];
    }

    function withdraw(uint256 id) external nonReentrant {
        Lock memory l = locks[id];
        require(l.owner == msg.sender && block.timestamp >= l.end, "locked");
        delete locks[id];
        require(token.transfer(msg.sender, l.amount), "transfer");
    }

    function vote(uint256 id, address gauge) external nonReentrant {
        Lock storage l = locks[id];
        uint256 e = epoch();
        require(l.owner == msg.sender, "not owner");
        require(l.lastVoted < e, "voted");
        l.lastVoted = e;
        uint256 w = power(id);
        gaugeVotes[e][gauge] += w;
        votesBy[e][gauge][msg.sender] += w;
    }

    function addIncentive(address gauge, uint256 amount) external nonReentrant {
        require(incentive.transferFrom(msg.sender, address(this), amount), "transfer");
        pot[epoch()][gauge] += amount;
    }

    function rollOver(uint256 e, address gauge) external nonReentrant {
        require(e < epoch() && gaugeVotes[e][gauge] == 0, "not idle");
        pot[epoch()][gauge] += pot[e][gauge];
        pot[e][gauge] = 0;
    }

    function claim(uint256 e, address gauge) external nonReentrant {
        require(e < epoch(), "epoch open");
        uint256 due = pot[e][gauge] * votesBy[e][gauge][msg.sender] / gaugeVotes[e][gauge];
        votesBy[e][gauge][msg.sender] = 0;
        require(incentive.transfer(msg.sender, due), "transfer");
    }
}
