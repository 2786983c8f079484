// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPegMonitor {
    function isPegged() external view returns (bool);
    /// Start time of a confirmed incident, or zero for an unknown id.
    function incidentTime(uint256 incidentId) external view returns (uint256);
}

contract DepegCover {
    struct Policy { address holder; uint256 cover; uint256 startsAt; uint256 endsAt; }

    uint256 public constant WAITING_PERIOD = 3 days;
    uint256 public constant CLAIM_WINDOW = 14 days;
    uint256 public constant ANNUAL_RATE_BPS = 600;
    IERC20 public immutable asset;
    IPegMonitor public immutable monitor;
    address public immutable underwriter;
    uint256 public capital;
    uint256 public committed;
    uint256 public nextId;
    mapping(uint256 => Policy) public policies;

    event Purchased(uint256 indexed id, address indexed holder, uint256 cover);
    event Paid(uint256 indexed id, uint256 indexed incidentId);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 asset_, IPegMonitor monitor_) {
        asset = asset_;
        monitor = monitor_;
        underwriter = msg.sender;
    }

    function addCapital(uint256 amount) external nonReentrant {
        require(msg.sender == underwriter, "not underwriter");
        capital += amount;
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function removeCapital(uint256 amount) external nonReentrant {
        require(msg.sender == underwriter, "not underwriter");
        require(amount <= capital - committed, "capital in use");
        capital -= amount;
        require(asset.transfer(msg.sender, amount), "transfer failed");
    }

    function buy(uint256 cover, uint256 term) external nonReentrant returns (uint256 id) {
        require(monitor.isPegged(), "sales suspended");
        require(term >= 30 days && term <= 365 days, "bad term");
        require(cover != 0 && committed + cover <= capital, "no capacity");
        uint256 premium = cover * ANNUAL_RATE_BPS * term / (10_000 * 365 days) + 1;
        uint256 startsAt = block.timestamp + WAITING_PERIOD;
        id = nextId++;
        policies[id] = Policy(msg.sender, cover, startsAt, startsAt + term);
        committed += cover;
        capital += premium;
        require(asset.transferFrom(msg.sender, address(this), premium), "transfer failed");
        emit Purchased(id, msg.sender, cover);
    }

    function claim(uint256 id, uint256 incidentId) external nonReentrant {
        Policy memory p = policies[id];
        require(p.holder == msg.sender, "not holder");
        require(block.timestamp <= p.endsAt + CLAIM_WINDOW, "window closed");
        uint256 occurredAt = monitor.incidentTime(incidentId);
        require(occurredAt != 0 && occurredAt <= p.endsAt, "not covered");
        delete policies[id];
        committed -= p.cover;
        capital -= p.cover;
        require(asset.transfer(msg.sender, p.cover), "transfer failed");
        emit Paid(id, incidentId);
    }

    function expire(uint256 id) external nonReentrant {
        Policy memory p = policies[id];
        require(p.holder != address(0), "unknown policy");
        require(block.timestamp > p.endsAt + CLAIM_WINDOW, "still live");
        delete policies[id];
        committed -= p.cover;
    }
}
