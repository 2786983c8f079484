// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IValidatorPool {
    function deposit() external payable;
    function withdraw(uint256 amount) external;
}

contract StakedEther {
    struct Exit {
        address receiver;
        uint64 readyAt;
        uint256 shares;
    }

    uint256 public constant UNBONDING = 3 days;
    uint256 public constant MIN_EXIT = 0.01 ether;
    uint256 public constant DRIP = 7 days;

    IValidatorPool public immutable validators;
    address public immutable operator;

    uint256 public totalShares;
    uint256 public pooled;
    uint256 public delegated;
    uint256 public head;
    uint256 private lastReward;
    uint256 private dripEnd;
    Exit[] public queue;
    mapping(address => uint256) public sharesOf;
    mapping(address => uint256) public owed;

    event Submitted(address indexed account, uint256 amount, uint256 shares);
    event Exited(uint256 indexed id, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    modifier onlyOperator() {
        require(msg.sender == operator, "operator");
        _;
    }

    constructor(IValidatorPool validators_) {
        validators = validators_;
        operator = msg.sender;
    }

    receive() external payable {
        require(msg.sender == address(validators), "sender");
    }

    function totalAssets() public view returns (uint256) {
        if (block.timestamp >= dripEnd) return pooled;
        return pooled - lastReward * (dripEnd - block.timestamp) / DRIP;
    }

    function submit() external payable nonReentrant returns (uint256 shares) {
        shares = msg.value * (totalShares + 1e6) / (totalAssets() + 1);
        require(shares > 0, "shares");
        pooled += msg.value;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        emit Submitted(msg.sender, msg.value, shares);
    }

    function requestExit(uint256 shares, address receiver) external nonReentrant {
        require(receiver != address(0), "receiver");
        require(valueOf(shares) >= MIN_EXIT || (shares > 0 && shares == sharesOf[msg.sender]), "size");
        sharesOf[msg.sender] -= shares;
        queue.push(Exit(receiver, uint64(block.timestamp + UNBONDING), shares));
    }

    function processQueue(uint256 count) external nonReentrant {
        for (; count > 0 && head < queue.length; --count) {
            Exit memory e = queue[head];
            uint256 amount = valueOf(e.shares);
            if (block.timestamp < e.readyAt || amount > pooled - delegated) break;
            totalShares -= e.shares;
            pooled -= amount;
            emit Exited(head++, amount);
            owed[e.receiver] += amount;
        }
    }

    function collect() external nonReentrant {
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "payment");
    }

    function delegate(uint256 amount) external onlyOperator nonReentrant {
        require(amount <= pooled - delegated, "buffer");
        delegated += amount;
        validators.deposit{value: amount}();
    }

    function undelegate(uint256 amount) external onlyOperator nonReentrant {
        delegated -= amount;
        validators.withdraw(amount);
    }

    function addRewards() external payable onlyOperator {
        lastReward = pooled - totalAssets() + msg.value;
        pooled += msg.value;
        dripEnd = block.timestamp + DRIP;
    }

    function valueOf(uint256 shares) public view returns (uint256) {
        return shares * (totalAssets() + 1) / (totalShares + 1e6);
    }
}
