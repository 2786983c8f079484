// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// Liquid staking pool. Exits are priced on request and paid after a delay.
contract StakedEther is ReentrancyGuard {
    struct Exit {
        address owner;
        uint256 assets;
        uint256 readyAt;
    }

    uint256 public constant DELAY = 3 days;
    uint256 private constant OFFSET = 1e6;
    address public immutable operator;
    address public immutable stakingModule;

    uint256 public buffered;
    uint256 public staked;
    uint256 public queued;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;
    Exit[] public exits;

    constructor(address module) {
        operator = msg.sender;
        stakingModule = module;
    }

    function totalAssets() public view returns (uint256) {
        return buffered + staked;
    }

    function deposit() external payable nonReentrant returns (uint256 shares) {
        shares = msg.value * (totalShares + OFFSET) / (totalAssets() + 1);
        require(shares > 0, "zero shares");
        buffered += msg.value;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function requestExit(uint256 shares) external nonReentrant returns (uint256) {
        uint256 assets = shares * (totalAssets() + 1) / (totalShares + OFFSET);
        require(assets > 0, "zero assets");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        queued += assets;
        exits.push(Exit(msg.sender, assets, block.timestamp + DELAY));
        return exits.length - 1;
    }

    function claim(uint256 id) external nonReentrant {
        Exit memory e = exits[id];
        require(e.owner == msg.sender, "not owner");
        require(block.timestamp >= e.readyAt, "not ready");
        delete exits[id];
        queued -= e.assets;
        buffered -= e.assets;
        (bool ok,) = msg.sender.call{value: e.assets}("");
        require(ok, "send failed");
    }

    function stake(uint256 amount) external nonReentrant {
        require(msg.sender == operator, "not operator");
        require(amount + queued <= buffered, "buffer too low");
        buffered -= amount;
        staked += amount;
        (bool ok,) = stakingModule.call{value: amount}("");
        require(ok, "send failed");
    }

    function returnPrincipal() external payable {
        require(msg.sender == stakingModule, "not module");
        staked -= msg.value;
        buffered += msg.value;
    }

    function addRewards() external payable {
        require(msg.sender == stakingModule, "not module");
        require(msg.value <= totalAssets() / 5000, "report too large");
        buffered += msg.value;
    }
}
