// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract GrantsDao {
    struct Proposal {
        address recipient;
        uint256 amount;
        uint256 end;
        uint256 yes;
        uint256 no;
        bool executed;
    }

    IERC20 public immutable voteToken;
    IERC20 public immutable treasuryToken;
    uint256 public immutable quorum;
    Proposal[] public proposals;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public unlockAt;
    mapping(uint256 => mapping(address => bool)) public voted;

    constructor(IERC20 voteToken_, IERC20 treasuryToken_, uint256 quorum_) {
        require(voteToken_ != treasuryToken_ && quorum_ > 0, "config");
        voteToken = voteToken_;
        treasuryToken = treasuryToken_;
        quorum = quorum_;
    }

    function stake(uint256 amount) external {
        staked[msg.sender] += amount;
        if (unlockAt[msg.sender] <= block.timestamp) unlockAt[msg.sender] = block.timestamp + 1;
        require(voteToken.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function unstake(uint256 amount) external {
        require(block.timestamp >= unlockAt[msg.sender], "locked");
        staked[msg.sender] -= amount;
        require(voteToken.transfer(msg.sender, amount), "transfer");
    }

    function propose(address recipient, uint256 amount) external returns (uint256 id) {
        require(staked[msg.sender] >= quorum / 100, "stake");
        id = proposals.length;
        proposals.push(Proposal(recipient, amount, block.timestamp + 5 days, 0, 0, false));
    }

    function vote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(block.timestamp < p.end && !voted[id][msg.sender], "vote");
        voted[id][msg.sender] = true;
        if (support) p.yes += staked[msg.sender];
        else p.no += staked[msg.sender];
    }

    function execute(uint256 id) external {
        Proposal storage p = proposals[id];
        require(block.timestamp >= p.end && !p.executed, "state");
        require(p.yes >= quorum && p.yes > p.no, "rejected");
        p.executed = true;
        require(treasuryToken.transfer(p.recipient, p.amount), "transfer");
    }
}
