// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IValidatorManager {
    function stake() external payable;
}

/// Pooled ETH staking with a delayed exit queue.
contract StakedEther is ReentrancyGuard {
    struct Exit {
        address owner;
        uint256 amount;
        uint256 readyAt;
    }

    uint256 public constant EXIT_DELAY = 7 days;
    uint256 private constant OFFSET = 1e6;

    IValidatorManager public immutable manager;
    address public immutable operator;
    uint256 public buffered;
    uint256 public staked;
    uint256 public queued;
    uint256 public totalShares;
    uint256 public exitCount;
    mapping(address => uint256) public sharesOf;
    mapping(uint256 => Exit) public exits;

    event Deposited(address indexed account, uint256 amount, uint256 shares);
    event ExitRequested(uint256 indexed id, address indexed account, uint256 amount);

    constructor(IValidatorManager manager_, address operator_) {
        manager = manager_;
        operator = operator_;
    }

    function totalPooled() public view returns (uint256) {
        return buffered + staked - queued;
    }

    function deposit(uint256 minShares) external payable nonReentrant returns (uint256 shares) {
        shares = (msg.value * (totalShares + OFFSET)) / (totalPooled() + 1);
        require(shares > 0 && shares >= minShares, "too few shares");
        buffered += msg.value;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        emit Deposited(msg.sender, msg.value, shares);
    }

    function transferShares(address to, uint256 shares) external {
        require(to != address(0), "zero address");
        sharesOf[msg.sender] -= shares;
        sharesOf[to] += shares;
    }

    function requestExit(uint256 shares) external nonReentrant returns (uint256 id) {
        uint256 amount = (shares * (totalPooled() + 1)) / (totalShares + OFFSET);
        require(amount > 0, "zero amount");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        queued += amount;
        id = ++exitCount;
        exits[id] = Exit(msg.sender, amount, block.timestamp + EXIT_DELAY);
        emit ExitRequested(id, msg.sender, amount);
    }

    function claim(uint256 id, address payable to) external nonReentrant {
        Exit memory e = exits[id];
        require(e.owner == msg.sender, "not owner");
        require(block.timestamp >= e.readyAt, "not ready");
        require(buffered >= e.amount, "awaiting validators");
        delete exits[id];
        queued -= e.amount;
        buffered -= e.amount;
        (bool ok,) = to.call{value: e.amount}("");
        require(ok, "send failed");
    }

    function delegate(uint256 validators) external nonReentrant {
        require(msg.sender == operator, "not operator");
        uint256 amount = validators * 32 ether;
        require(buffered >= queued + amount, "buffer too low");
        buffered -= amount;
        staked += amount;
        manager.stake{value: amount}();
    }

    /// The manager streams rewards in small increments and covers penalties from its bond.
    function settle(uint256 principal) external payable {
        require(msg.sender == address(manager), "not manager");
        require(msg.value >= principal, "short");
        staked -= principal;
        buffered += msg.value;
    }
}
