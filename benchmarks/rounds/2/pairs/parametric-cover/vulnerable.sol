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

interface IIncidentOracle {
    /// Time at which the insured protocol failed, or zero. Set at most once, as it happens.
    function incidentAt() external view returns (uint256);
}

/// One season of parametric cover. Underwriters fund before it starts and exit after it ends.
contract CoverSeason is ReentrancyGuard {
    struct Policy {
        address holder;
        uint256 amount;
        uint256 start;
        uint256 end;
    }

    uint256 public constant RATE_BPS = 800;
    uint256 public constant CLAIM_WINDOW = 30 days;
    IERC20 public immutable asset;
    IIncidentOracle public immutable oracle;
    uint256 public immutable opens;
    uint256 public immutable closes;
    uint256 public capital;
    uint256 public totalShares;
    uint256 public exposure;
    mapping(address => uint256) public shares;
    Policy[] public policies;

    constructor(IERC20 asset_, IIncidentOracle oracle_, uint256 opens_) {
        asset = asset_;
        oracle = oracle_;
        opens = opens_;
        closes = opens_ + 365 days;
    }

    function underwrite(uint256 amount) external nonReentrant {
        require(block.timestamp < opens, "started");
        shares[msg.sender] += amount;
        totalShares += amount;
        _take(amount);
    }

    function premium(uint256 amount, uint256 period) public pure returns (uint256) {
        return amount * RATE_BPS * period / (10_000 * 365 days) + 1;
    }

    function buy(uint256 amount, uint256 period) external nonReentrant returns (uint256) {
        require(block.timestamp >= opens && oracle.incidentAt() == 0, "not on sale");
        require(period >= 7 days && block.timestamp + period <= closes, "period");
        exposure += amount;
        require(exposure <= totalShares, "capacity");
        policies.push(Policy(msg.sender, amount, block.timestamp, block.timestamp + period));
        _take(premium(amount, period));
        return policies.length - 1;
    }

    function topUp(uint256 id, uint256 extra) external nonReentrant {
        Policy storage p = policies[id];
        require(p.holder == msg.sender && block.timestamp < p.end, "inactive");
        exposure += extra;
        require(exposure <= totalShares, "capacity");
        p.amount += extra;
        _take(premium(extra, p.end - p.start));
    }

    function release(uint256 id) external nonReentrant {
        Policy memory p = policies[id];
        require(block.timestamp > p.end && !_hit(p), "live");
        delete policies[id];
        exposure -= p.amount;
    }

    function claim(uint256 id) external nonReentrant {
        Policy memory p = policies[id];
        require(p.holder == msg.sender && _hit(p), "not payable");
        require(block.timestamp <= closes + CLAIM_WINDOW, "too late");
        delete policies[id];
        exposure -= p.amount;
        capital -= p.amount;
        require(asset.transfer(msg.sender, p.amount), "transfer");
    }

    function exit() external nonReentrant {
        require(block.timestamp > closes + CLAIM_WINDOW, "season open");
        uint256 s = shares[msg.sender];
        uint256 out = capital * s / totalShares;
        shares[msg.sender] = 0;
        totalShares -= s;
        capital -= out;
        require(asset.transfer(msg.sender, out), "transfer");
    }

    function _hit(Policy memory p) private view returns (bool) {
        uint256 at = oracle.incidentAt();
        return at != 0 && at >= p.start && at <= p.end;
    }

    function _take(uint256 amount) private {
        capital += amount;
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
    }
}
