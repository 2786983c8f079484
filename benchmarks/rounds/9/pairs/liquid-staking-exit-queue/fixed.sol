// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IStakingModule {
    function stake() external payable;
    /// @dev Sends the ether back through StakedEther.returnFunds.
    function unstake(uint256 amount) external;
}

contract StakedEther {
    struct Exit {
        address owner;
        uint256 assets;
        uint256 readyAt;
    }

    uint256 public constant EXIT_DELAY = 7 days;
    uint256 public constant DRIP_PERIOD = 14 days;
    IStakingModule public immutable module;
    address public immutable operator;
    uint256 public buffered;
    uint256 public staked;
    uint256 public queued;
    uint256 public dripAmount;
    uint256 public dripEnd;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;
    Exit[] public exits;

    constructor(IStakingModule module_) {
        module = module_;
        operator = msg.sender;
    }

    function unvested() public view returns (uint256) {
        if (block.timestamp >= dripEnd) return 0;
        return dripAmount * (dripEnd - block.timestamp) / DRIP_PERIOD;
    }

    function totalAssets() public view returns (uint256) {
        return buffered + staked - unvested() - queued;
    }

    function deposit(uint256 minShares) external payable returns (uint256 shares) {
        shares = msg.value * (totalShares + 1e6) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "shares");
        buffered += msg.value;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function requestExit(uint256 shares) external returns (uint256 id) {
        uint256 assets = shares * (totalAssets() + 1) / (totalShares + 1e6);
        require(assets > 0, "zero");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        queued += assets;
        id = exits.length;
        exits.push(Exit(msg.sender, assets, block.timestamp + EXIT_DELAY));
    }

    function claimExit(uint256 id, address to) external {
        Exit memory e = exits[id];
        require(e.owner == msg.sender && block.timestamp >= e.readyAt, "not claimable");
        delete exits[id];
        queued -= e.assets;
        buffered -= e.assets;
        (bool ok,) = to.call{value: e.assets}("");
        require(ok, "send");
    }

    function stake(uint256 amount) external {
        require(msg.sender == operator, "not operator");
        require(buffered >= queued + amount, "buffer");
        buffered -= amount;
        staked += amount;
        module.stake{value: amount}();
    }

    function unstake(uint256 amount) external {
        require(msg.sender == operator || buffered + amount <= queued, "not needed");
        module.unstake(amount);
    }

    function returnFunds(uint256 principal) external payable {
        require(msg.sender == address(module), "not module");
        staked -= principal;
        buffered += msg.value;
        uint256 reward = msg.value - principal;
        if (reward > 0) {
            dripAmount = unvested() + reward;
            dripEnd = block.timestamp + DRIP_PERIOD;
        }
    }
}
