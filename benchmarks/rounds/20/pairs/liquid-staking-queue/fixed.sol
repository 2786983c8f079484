// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract StakedEther {
    struct Request { address owner; uint256 assets; uint256 readyAt; }

    uint256 private constant OFFSET = 1e6;
    address public immutable operator;
    uint256 public buffered;
    uint256 public delegated;
    uint256 public queued;
    uint256 public totalShares;
    uint256 public unvested;
    uint256 public vestedAt;
    mapping(address => uint256) public sharesOf;
    Request[] public requests;

    modifier onlyOperator() {
        require(msg.sender == operator, "not operator");
        _;
    }

    constructor(address operator_) {
        operator = operator_;
    }

    function lockedRewards() public view returns (uint256) {
        return block.timestamp >= vestedAt ? 0 : unvested * (vestedAt - block.timestamp) / 7 days;
    }

    function totalAssets() public view returns (uint256) {
        return buffered + delegated - lockedRewards() - queued;
    }

    function stake(uint256 minShares) external payable returns (uint256 shares) {
        shares = msg.value * (totalShares + OFFSET) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "shares");
        buffered += msg.value;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function requestExit(uint256 shares) external returns (uint256 id) {
        uint256 assets = shares * (totalAssets() + 1) / (totalShares + OFFSET);
        require(assets > 0, "assets");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        queued += assets;
        id = requests.length;
        requests.push(Request(msg.sender, assets, block.timestamp + 10 days));
    }

    function claim(uint256 id) external {
        Request memory r = requests[id];
        require(r.owner == msg.sender && block.timestamp >= r.readyAt, "not claimable");
        delete requests[id];
        queued -= r.assets;
        buffered -= r.assets;
        (bool ok,) = msg.sender.call{value: r.assets}("");
        require(ok, "send");
    }

    function delegate(uint256 amount) external onlyOperator {
        require(amount + queued <= buffered, "reserved");
        buffered -= amount;
        delegated += amount;
        (bool ok,) = operator.call{value: amount}("");
        require(ok, "send");
    }

    function returnPrincipal() external payable onlyOperator {
        delegated -= msg.value;
        buffered += msg.value;
    }

    function addRewards() external payable onlyOperator {
        unvested = lockedRewards() + msg.value;
        vestedAt = block.timestamp + 7 days;
        buffered += msg.value;
    }
}
