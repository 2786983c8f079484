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

/// @notice All-or-nothing ETH crowdfunding campaigns.
contract CrowdEscrow is ReentrancyGuard {
    struct Campaign {
        address creator;
        uint256 goal;
        uint256 deadline;
        uint256 pledged;
        bool collected;
        bool cancelled;
    }

    uint256 public constant FEE_BPS = 200;
    address public immutable treasury;
    uint256 public fees;
    uint256 public campaignCount;
    mapping(uint256 => Campaign) public campaigns;
    mapping(uint256 => mapping(address => uint256)) public pledges;

    event Launched(uint256 indexed id, address indexed creator, uint256 goal, uint256 deadline);
    event Pledged(uint256 indexed id, address indexed backer, uint256 amount);

    constructor(address treasury_) {
        treasury = treasury_;
    }

    function multicall(bytes[] calldata calls) external payable returns (bytes[] memory results) {
        results = new bytes[](calls.length);
        for (uint256 i; i < calls.length; ++i) {
            (bool ok, bytes memory ret) = address(this).delegatecall(calls[i]);
            require(ok, "call failed");
            results[i] = ret;
        }
    }

    function launch(uint256 goal, uint256 duration) external returns (uint256 id) {
        require(goal > 0 && duration >= 1 days && duration <= 90 days, "bad campaign");
        id = ++campaignCount;
        campaigns[id] = Campaign(msg.sender, goal, block.timestamp + duration, 0, false, false);
        emit Launched(id, msg.sender, goal, block.timestamp + duration);
    }

    function pledge(uint256 id) external payable nonReentrant {
        Campaign storage c = campaigns[id];
        require(block.timestamp < c.deadline && !c.cancelled, "not live");
        require(msg.value > 0, "no value");
        c.pledged += msg.value;
        pledges[id][msg.sender] += msg.value;
        emit Pledged(id, msg.sender, msg.value);
    }

    function cancel(uint256 id) external {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.creator && !c.collected, "cannot cancel");
        c.cancelled = true;
    }

    function collect(uint256 id, address to) external nonReentrant {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.creator && !c.collected && !c.cancelled, "cannot collect");
        require(block.timestamp >= c.deadline && c.pledged >= c.goal, "not funded");
        c.collected = true;
        uint256 fee = c.pledged * FEE_BPS / 10_000;
        fees += fee;
        _send(to, c.pledged - fee);
    }

    function refund(uint256 id, address to) external nonReentrant {
        Campaign storage c = campaigns[id];
        require(c.cancelled || (block.timestamp >= c.deadline && c.pledged < c.goal), "not refundable");
        uint256 amount = pledges[id][msg.sender];
        pledges[id][msg.sender] = 0;
        _send(to, amount);
    }

    function sweepFees() external nonReentrant {
        uint256 amount = fees;
        fees = 0;
        _send(treasury, amount);
    }

    function _send(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
