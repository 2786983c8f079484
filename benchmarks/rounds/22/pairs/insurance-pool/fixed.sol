// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IIncidentOracle {
    function incidentBetween(uint256 from, uint256 to) external view returns (bool);
    function underReview() external view returns (bool);
}

contract CoverMutual {
    struct Policy {
        address holder;
        uint64 start;
        uint64 end;
        uint256 amount;
        uint256 premium;
    }

    struct Notice {
        uint256 shares;
        uint256 readyAt;
    }

    uint256 public constant TERM = 30 days;
    uint256 public constant WAITING = 2 days;
    uint256 public constant REPORTING = 7 days;
    uint256 public constant NOTICE = 45 days;
    uint256 public constant PREMIUM_BPS = 100;

    IIncidentOracle public immutable oracle;
    uint256 public capital;
    uint256 public exposure;
    uint256 public totalShares;
    uint256 public policyCount;
    mapping(address => uint256) public sharesOf;
    mapping(address => Notice) public notices;
    mapping(uint256 => Policy) public policies;
    mapping(address => uint256) public payouts;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IIncidentOracle oracle_) {
        oracle = oracle_;
    }

    function underwrite(uint256 minShares) external payable returns (uint256 shares) {
        shares = msg.value * (totalShares + 1e6) / (capital + 1);
        require(shares > 0 && shares >= minShares, "shares");
        capital += msg.value;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function giveNotice(uint256 shares) external nonReentrant {
        require(shares <= sharesOf[msg.sender], "shares");
        notices[msg.sender] = Notice(shares, block.timestamp + NOTICE);
    }

    function withdraw() external nonReentrant {
        Notice memory n = notices[msg.sender];
        require(block.timestamp >= n.readyAt && block.timestamp <= n.readyAt + 2 days, "window");
        require(!oracle.underReview(), "review");
        uint256 amount = n.shares * (capital + 1) / (totalShares + 1e6);
        require(amount <= capital - exposure, "committed");
        delete notices[msg.sender];
        sharesOf[msg.sender] -= n.shares;
        capital -= amount;
        totalShares -= n.shares;
        _send(msg.sender, amount);
    }

    function buyCover(uint256 amount) external payable nonReentrant returns (uint256 id) {
        require(!oracle.underReview(), "review");
        require(amount > 0 && exposure + amount <= capital, "capacity");
        require(msg.value == (amount * PREMIUM_BPS + 9_999) / 10_000, "premium");
        exposure += amount;
        id = ++policyCount;
        uint256 start = block.timestamp + WAITING;
        policies[id] = Policy(msg.sender, uint64(start), uint64(start + TERM), amount, msg.value);
    }

    function settle(uint256 id) external nonReentrant {
        Policy memory p = policies[id];
        require(p.holder != address(0), "policy");
        delete policies[id];
        exposure -= p.amount;
        capital += p.premium;
        if (oracle.incidentBetween(p.start, p.end)) {
            capital -= p.amount;
            payouts[p.holder] += p.amount;
        } else {
            require(block.timestamp > p.end + REPORTING && !oracle.underReview(), "active");
        }
    }

    function collect() external nonReentrant {
        uint256 amount = payouts[msg.sender];
        payouts[msg.sender] = 0;
        _send(msg.sender, amount);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "payment");
    }
}
