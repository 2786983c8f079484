// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract LiquidStakingQueue {
    struct Request {
        address user;
        uint256 assets;
        uint256 readyAt;
    }
    uint256 public constant DELAY = 7 days;
    uint256 private constant OFFSET = 1e6;
    uint256 public totalShares;
    uint256 public buffered;
    uint256 public delegated;
    uint256 public queued;
    address public immutable stakingModule;
    mapping(address => uint256) public sharesOf;
    Request[] public requests;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Requested(uint256 indexed id, address user, uint256 assets);

    constructor(address module) {
        stakingModule = module;
    }

    function totalAssets() public view returns (uint256) {
        return buffered + delegated;
    }

    function deposit() external payable nonReentrant returns (uint256 shares) {
        shares = (msg.value * (totalShares + OFFSET)) / (totalAssets() + 1);
        require(shares > 0, "zero shares");
        buffered += msg.value;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function request(uint256 shares) external nonReentrant returns (uint256 id) {
        uint256 assets = (shares * (totalAssets() + 1)) / (totalShares + OFFSET);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        queued += assets;
        id = requests.length;
        requests.push(Request(msg.sender, assets, block.timestamp + DELAY));
        emit Requested(id, msg.sender, assets);
    }

    function claim(uint256 id) external nonReentrant {
        Request memory r = requests[id];
        require(r.user == msg.sender && block.timestamp >= r.readyAt, "not claimable");
        delete requests[id];
        queued -= r.assets;
        buffered -= r.assets;
        _sendEth(msg.sender, r.assets);
    }

    function delegate(uint256 amount) external onlyOwner nonReentrant {
        require(buffered >= queued + amount, "reserved");
        buffered -= amount;
        delegated += amount;
        _sendEth(stakingModule, amount);
    }

    function onReturn(uint256 principal) external payable {
        require(msg.sender == stakingModule && msg.value >= principal, "bad return");
        delegated -= principal;
        buffered += msg.value;
    }

    function _sendEth(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
