// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @title Stake-weighted governor paying grants from a community treasury
contract GrantsGovernor is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Checkpoint {
        uint256 time;
        uint256 votes;
    }

    struct Proposal {
        address recipient;
        uint256 amount;
        uint256 snapshot;
        uint256 forVotes;
        uint256 againstVotes;
        bool executed;
    }

    uint256 public constant VOTING_DELAY = 1 days;
    uint256 public constant VOTING_PERIOD = 5 days;
    uint256 public constant TIMELOCK = 2 days;
    uint256 public constant EXECUTION_WINDOW = 14 days;

    IERC20 public immutable govToken;
    IERC20 public immutable treasuryToken;
    uint256 public immutable quorum;

    Proposal[] public proposals;
    mapping(address => uint256) public staked;
    mapping(address => Checkpoint[]) private checkpoints;
    mapping(uint256 => mapping(address => bool)) public hasVoted;

    event VoteCast(uint256 indexed id, address indexed voter, bool support, uint256 weight);

    constructor(IERC20 govToken_, IERC20 treasuryToken_, uint256 quorum_) {
        require(govToken_ != treasuryToken_ && quorum_ >= 100, "bad config");
        govToken = govToken_;
        treasuryToken = treasuryToken_;
        quorum = quorum_;
    }

    function stake(uint256 amount) external nonReentrant {
        staked[msg.sender] += amount;
        _write(msg.sender);
        govToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function unstake(uint256 amount) external nonReentrant {
        staked[msg.sender] -= amount;
        _write(msg.sender);
        govToken.safeTransfer(msg.sender, amount);
    }

    function votesAt(address account, uint256 time) public view returns (uint256) {
        require(time < block.timestamp, "not final");
        Checkpoint[] storage list = checkpoints[account];
        uint256 low;
        uint256 high = list.length;
        while (low < high) {
            uint256 mid = (low + high) / 2;
            if (list[mid].time > time) high = mid;
            else low = mid + 1;
        }
        return low == 0 ? 0 : list[low - 1].votes;
    }

    function propose(address recipient, uint256 amount) external returns (uint256 id) {
        require(votesAt(msg.sender, block.timestamp - 1) >= quorum / 10, "below threshold");
        id = proposals.length;
        proposals.push(Proposal(recipient, amount, block.timestamp + VOTING_DELAY, 0, 0, false));
    }

    function castVote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(block.timestamp <= p.snapshot + VOTING_PERIOD, "voting closed");
        require(!hasVoted[id][msg.sender], "already voted");
        uint256 weight = votesAt(msg.sender, p.snapshot);
        hasVoted[id][msg.sender] = true;
        if (support) p.forVotes += weight;
        else p.againstVotes += weight;
        emit VoteCast(id, msg.sender, support, weight);
    }

    function execute(uint256 id) external nonReentrant {
        Proposal storage p = proposals[id];
        uint256 eta = p.snapshot + VOTING_PERIOD + TIMELOCK;
        require(!p.executed && block.timestamp > eta && block.timestamp <= eta + EXECUTION_WINDOW, "not executable");
        require(p.forVotes >= quorum && p.forVotes > p.againstVotes, "defeated");
        p.executed = true;
        treasuryToken.safeTransfer(p.recipient, p.amount);
    }

    function _write(address account) private {
        Checkpoint[] storage list = checkpoints[account];
        if (list.length == 0) {
            list.push(Checkpoint(block.timestamp, staked[account]));
            return;
        }
        Checkpoint storage last = list[list.length - 1];
        if (last.time == block.timestamp) last.votes = staked[account];
        else list.push(Checkpoint(block.timestamp, staked[account]));
    }
}
