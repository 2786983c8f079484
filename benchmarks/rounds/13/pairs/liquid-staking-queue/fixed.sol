// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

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

/// @notice Pooled ETH staking with a delayed exit queue.
contract StakedEther is ReentrancyGuard {
    struct Request {
        address owner;
        uint256 assets;
        uint256 readyAt;
    }

    uint256 public constant DELAY = 7 days;
    IValidatorManager public immutable manager;
    address public immutable operator;

    uint256 public buffered;
    uint256 public staked;
    uint256 public queued;
    uint256 public totalShares;
    uint256 public requestCount;
    mapping(address => uint256) public sharesOf;
    mapping(uint256 => Request) public requests;

    event Deposited(address indexed account, uint256 assets, uint256 shares);
    event Requested(uint256 indexed id, address indexed account, uint256 assets);

    constructor(IValidatorManager manager_, address operator_) {
        manager = manager_;
        operator = operator_;
    }

    function totalAssets() public view returns (uint256) {
        return buffered + staked - queued;
    }

    function deposit(uint256 minShares) external payable nonReentrant returns (uint256 shares) {
        shares = msg.value * (totalShares + 1e6) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "slippage");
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
        uint256 assets = shares * (totalAssets() + 1) / (totalShares + 1e6);
        require(assets > 0, "zero assets");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        queued += assets;
        id = ++requestCount;
        requests[id] = Request(msg.sender, assets, block.timestamp + DELAY);
        emit Requested(id, msg.sender, assets);
    }

    function claim(uint256 id, address payable to) external nonReentrant {
        Request memory r = requests[id];
        require(r.owner == msg.sender && block.timestamp >= r.readyAt, "not claimable");
        delete requests[id];
        queued -= r.assets;
        buffered -= r.assets;
        (bool ok,) = to.call{value: r.assets}("");
        require(ok, "send failed");
    }

    function delegate(uint256 amount) external nonReentrant {
        require(msg.sender == operator, "not operator");
        require(amount + queued <= buffered, "reserved");
        buffered -= amount;
        staked += amount;
        manager.stake{value: amount}();
    }

    /// @dev The manager insures principal and streams rewards back in small amounts.
    function onReturn(uint256 principal) external payable {
        require(msg.sender == address(manager) && msg.value >= principal, "bad return");
        staked -= principal;
        buffered += msg.value;
    }
}
