// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract GrantsGovernor {
    struct Checkpoint { uint256 fromBlock; uint256 votes; }
    struct Proposal {
        address payee;
        uint256 amount;
        uint256 snapshot;
        uint256 endsAt;
        uint256 forVotes;
        uint256 againstVotes;
        bool executed;
    }

    IERC20 public immutable govToken;
    IERC20 public immutable treasuryToken;
    uint256 public immutable quorum;
    Proposal[] public proposals;
    mapping(address => uint256) public staked;
    mapping(address => Checkpoint[]) internal checkpoints;
    mapping(uint256 => mapping(address => bool)) public hasVoted;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 govToken_, IERC20 treasuryToken_, uint256 quorum_) {
        require(govToken_ != treasuryToken_ && quorum_ >= 100, "bad config");
        govToken = govToken_;
        treasuryToken = treasuryToken_;
        quorum = quorum_;
    }

    function stake(uint256 amount) external nonReentrant {
        require(govToken.transferFrom(msg.sender, address(this), amount), "transfer failed");
        staked[msg.sender] += amount;
        _writeCheckpoint(msg.sender, staked[msg.sender]);
    }

    function unstake(uint256 amount) external nonReentrant {
        staked[msg.sender] -= amount;
        _writeCheckpoint(msg.sender, staked[msg.sender]);
        require(govToken.transfer(msg.sender, amount), "transfer failed");
    }

    function propose(address payee, uint256 amount) external returns (uint256) {
        require(votesAt(msg.sender, block.number - 1) >= quorum / 10, "below threshold");
        proposals.push(Proposal(payee, amount, block.number + 7200, block.timestamp + 7 days, 0, 0, false));
        return proposals.length - 1;
    }

    function vote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(block.timestamp < p.endsAt && !hasVoted[id][msg.sender], "cannot vote");
        hasVoted[id][msg.sender] = true;
        uint256 weight = votesAt(msg.sender, p.snapshot);
        if (support) p.forVotes += weight;
        else p.againstVotes += weight;
    }

    function execute(uint256 id) external nonReentrant {
        Proposal storage p = proposals[id];
        require(block.timestamp >= p.endsAt + 2 days && !p.executed, "not ready");
        require(p.forVotes >= quorum && p.forVotes > p.againstVotes, "defeated");
        p.executed = true;
        require(treasuryToken.transfer(p.payee, p.amount), "transfer failed");
    }

    function votesAt(address account, uint256 blockNumber) public view returns (uint256) {
        require(blockNumber < block.number, "not yet mined");
        Checkpoint[] storage history = checkpoints[account];
        uint256 low;
        uint256 high = history.length;
        while (low < high) {
            uint256 mid = (low + high) / 2;
            if (history[mid].fromBlock > blockNumber) high = mid;
            else low = mid + 1;
        }
        return low == 0 ? 0 : history[low - 1].votes;
    }

    function _writeCheckpoint(address account, uint256 votes) internal {
        Checkpoint[] storage history = checkpoints[account];
        if (history.length != 0) {
            Checkpoint storage last = history[history.length - 1];
            if (last.fromBlock == block.number) {
                last.votes = votes;
                return;
            }
        }
        history.push(Checkpoint(block.number, votes));
    }
}
