// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// @notice Pooled ether staking with a delayed exit queue. The operator runs the validators.
contract StakedEther {
    struct Ticket {
        address owner;
        uint256 amount;
        uint256 readyAt;
    }

    uint256 public constant EXIT_DELAY = 7 days;
    uint256 private constant OFFSET = 1e6;
    address public immutable operator;
    address public immutable validatorGateway;
    uint256 public buffered;
    uint256 public delegated;
    uint256 public queued;
    uint256 public totalShares;
    uint256 public lastReport;
    mapping(address => uint256) public sharesOf;
    Ticket[] public tickets;

    event ExitRequested(uint256 indexed id, address indexed owner, uint256 amount);

    modifier onlyOperator() {
        require(msg.sender == operator, "not operator");
        _;
    }

    constructor(address gateway) {
        require(gateway != address(0), "zero gateway");
        operator = msg.sender;
        validatorGateway = gateway;
    }

    function totalAssets() public view returns (uint256) {
        return buffered + delegated;
    }

    function stake(uint256 minShares) external payable returns (uint256 shares) {
        shares = msg.value * (totalShares + OFFSET) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "too few shares");
        buffered += msg.value;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function requestExit(uint256 shares) external returns (uint256 id) {
        uint256 amount = shares * (totalAssets() + 1) / (totalShares + OFFSET);
        require(amount > 0, "nothing to exit");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        queued += amount;
        id = tickets.length;
        tickets.push(Ticket(msg.sender, amount, block.timestamp + EXIT_DELAY));
        emit ExitRequested(id, msg.sender, amount);
    }

    function claim(uint256 id) external {
        Ticket memory t = tickets[id];
        require(t.owner == msg.sender, "not owner");
        require(block.timestamp >= t.readyAt, "not ready");
        delete tickets[id];
        queued -= t.amount;
        buffered -= t.amount;
        (bool ok,) = msg.sender.call{value: t.amount}("");
        require(ok, "send failed");
    }

    function delegate(uint256 amount) external onlyOperator {
        require(buffered >= queued + amount, "buffer too low");
        buffered -= amount;
        delegated += amount;
        (bool ok,) = validatorGateway.call{value: amount}("");
        require(ok, "send failed");
    }

    function returnStake() external payable {
        require(msg.sender == validatorGateway, "not gateway");
        delegated -= msg.value;
        buffered += msg.value;
    }

    function reportRewards(uint256 amount) external onlyOperator {
        require(block.timestamp >= lastReport + 1 days, "too soon");
        require(amount <= delegated / 5_000, "report too large");
        lastReport = block.timestamp;
        delegated += amount;
    }
}
