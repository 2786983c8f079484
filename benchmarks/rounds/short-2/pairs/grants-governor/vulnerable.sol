// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract GrantsGovernor {
    struct Proposal {
        address to;
        uint256 amount;
        uint256 endsAt;
        uint256 yes;
        uint256 no;
        bool executed;
    }

    IERC20 public immutable votes;
    IERC20 public immutable treasuryToken;
    uint256 public immutable quorum;
    Proposal[] public proposals;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public unlockAt;
    mapping(uint256 => mapping(address => bool)) public voted;

    constructor(IERC20 votes_, IERC20 treasuryToken_, uint256 quorum_) {
        require(votes_ != treasuryToken_ && quorum_ > 0, "config");
        votes = votes_;
        treasuryToken = treasuryToken_;
        quorum = quorum_;
    }

    function stake(uint256 amount) external {
        require(votes.transferFrom(msg.sender, address(this), amount), "transfer");
        staked[msg.sender] += amount;
    }

    function unstake(uint256 amount) external {
        require(block.timestamp > unlockAt[msg.sender], "locked");
        staked[msg.sender] -= amount;
        require(votes.transfer(msg.sender, amount), "transfer");
    }

    function propose(address to, uint256 amount) external returns (uint256) {
        require(staked[msg.sender] >= quorum / 100, "threshold");
        proposals.push(Proposal(to, amount, block.timestamp + 5 days, 0, 0, false));
        return proposals.length - 1;
    }

    function vote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(block.timestamp < p.endsAt && !voted[id][msg.sender], "cannot vote");
        voted[id][msg.sender] = true;
        unlockAt[msg.sender] = p.endsAt;
        if (support) p.yes += staked[msg.sender];
        else p.no += staked[msg.sender];
    }

    function execute(uint256 id) external {
        Proposal storage p = proposals[id];
        require(block.timestamp >= p.endsAt && !p.executed, "not ready");
        require(p.yes >= quorum && p.yes > p.no, "defeated");
        p.executed = true;
        require(treasuryToken.transfer(p.to, p.amount), "transfer");
    }
}
