// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IValidatorManager {
    function fund() external payable;
}

contract StakedEtherPool {
    struct Exit { address owner; uint256 assets; uint256 readyAt; }

    uint256 public constant EXIT_DELAY = 7 days;
    uint256 internal constant OFFSET = 1e6;
    IValidatorManager public immutable manager;
    address public immutable operator;
    uint256 public totalShares;
    uint256 public totalPooled;
    uint256 public delegated;
    uint256 public queued;
    uint256 public nextExitId;
    uint256 public rewardBatch;
    uint256 public rewardEnd;
    mapping(address => uint256) public sharesOf;
    mapping(uint256 => Exit) public exits;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IValidatorManager manager_) {
        manager = manager_;
        operator = msg.sender;
    }

    function unvestedRewards() public view returns (uint256) {
        if (block.timestamp >= rewardEnd) return 0;
        return rewardBatch * (rewardEnd - block.timestamp) / 1 days;
    }

    function totalAssets() public view returns (uint256) {
        return totalPooled - unvestedRewards();
    }

    function stake(uint256 minShares) external payable nonReentrant {
        uint256 shares = msg.value * (totalShares + OFFSET) / (totalAssets() + 1);
        require(shares != 0 && shares >= minShares, "too few shares");
        totalPooled += msg.value;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function requestExit(uint256 shares) external nonReentrant returns (uint256 id) {
        uint256 assets = shares * (totalAssets() + 1) / (totalShares + OFFSET);
        require(assets != 0, "zero assets");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        totalPooled -= assets;
        queued += assets;
        id = nextExitId++;
        exits[id] = Exit(msg.sender, assets, block.timestamp + EXIT_DELAY);
    }

    function claimExit(uint256 id) external nonReentrant {
        Exit memory e = exits[id];
        require(e.owner == msg.sender && block.timestamp >= e.readyAt, "not claimable");
        delete exits[id];
        queued -= e.assets;
        (bool ok,) = msg.sender.call{value: e.assets}("");
        require(ok, "send failed");
    }

    function delegate() external nonReentrant {
        require(msg.sender == operator, "not operator");
        require(address(this).balance >= queued + 32 ether, "buffer too low");
        delegated += 32 ether;
        manager.fund{value: 32 ether}();
    }

    function returnPrincipal() external payable {
        require(msg.sender == address(manager), "not manager");
        delegated -= msg.value;
    }

    function addRewards() external payable {
        require(msg.sender == address(manager), "not manager");
        rewardBatch = unvestedRewards() + msg.value;
        rewardEnd = block.timestamp + 1 days;
        totalPooled += msg.value;
    }
}
