// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// @notice Liquid staking pool with a delayed exit queue.
contract StakedEther {
    struct Exit { address owner; uint256 assets; uint256 readyAt; }

    uint256 public constant EXIT_DELAY = 7 days;
    uint256 private constant VIRTUAL = 1e6;
    address public immutable operator;
    address payable public immutable stakingModule;

    uint256 public buffered;
    uint256 public delegated;
    uint256 public queued;
    uint256 public totalShares;
    uint256 public exitCount;
    mapping(address => uint256) public sharesOf;
    mapping(uint256 => Exit) public exits;

    event Staked(address indexed user, uint256 assets, uint256 shares);
    event ExitRequested(uint256 indexed id, address indexed user, uint256 assets);

    constructor(address payable stakingModule_) {
        operator = msg.sender;
        stakingModule = stakingModule_;
    }

    function totalAssets() public view returns (uint256) {
        return buffered + delegated - queued;
    }

    function stake(uint256 minShares) external payable returns (uint256 shares) {
        shares = msg.value * (totalShares + VIRTUAL) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "too few shares");
        buffered += msg.value;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        emit Staked(msg.sender, msg.value, shares);
    }

    function transferShares(address to, uint256 shares) external {
        require(to != address(0), "zero address");
        sharesOf[msg.sender] -= shares;
        sharesOf[to] += shares;
    }

    function requestExit(uint256 shares) external returns (uint256 id) {
        uint256 assets = shares * (totalAssets() + 1) / (totalShares + VIRTUAL);
        require(assets > 0, "nothing to exit");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        queued += assets;
        id = ++exitCount;
        exits[id] = Exit(msg.sender, assets, block.timestamp + EXIT_DELAY);
        emit ExitRequested(id, msg.sender, assets);
    }

    function claimExit(uint256 id, address to) external {
        Exit memory e = exits[id];
        require(e.owner == msg.sender, "not owner");
        require(block.timestamp >= e.readyAt, "not ready");
        delete exits[id];
        queued -= e.assets;
        buffered -= e.assets;
        (bool ok,) = to.call{value: e.assets}("");
        require(ok, "send failed");
    }

    function delegate(uint256 amount) external {
        require(msg.sender == operator, "not operator");
        require(buffered >= queued + amount, "needed for exits");
        buffered -= amount;
        delegated += amount;
        (bool ok,) = stakingModule.call{value: amount}("");
        require(ok, "send failed");
    }

    /// @notice The module returns principal, and sweeps rewards in small daily amounts.
    function settle(uint256 principal) external payable {
        require(msg.sender == stakingModule, "not module");
        require(msg.value >= principal, "short");
        delegated -= principal;
        buffered += msg.value;
    }
}
