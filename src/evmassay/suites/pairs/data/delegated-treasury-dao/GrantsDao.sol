// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

/// @notice Stake-weighted grants DAO with checkpointed delegation.
contract GrantsDao {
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

    uint256 public constant DELAY = 1 days;
    uint256 public constant PERIOD = 5 days;

    IERC20 public immutable govToken;
    IERC20 public immutable treasuryToken;
    uint256 public immutable quorum;

    mapping(address => uint256) public staked;
    mapping(address => uint256) public unlockAt;
    mapping(address => address) private delegates;
    mapping(address => Checkpoint[]) private history;
    mapping(uint256 => mapping(address => bool)) public hasVoted;
    Proposal[] public proposals;

    constructor(IERC20 govToken_, IERC20 treasuryToken_, uint256 quorum_) {
        require(govToken_ != treasuryToken_ && quorum_ > 0, "config");
        govToken = govToken_;
        treasuryToken = treasuryToken_;
        quorum = quorum_;
    }

    function delegateOf(address user) public view returns (address) {
        return delegates[user] == address(0) ? user : delegates[user];
    }

    function votesAt(address user, uint256 time) public view returns (uint256) {
        Checkpoint[] storage h = history[user];
        uint256 lo;
        uint256 hi = h.length;
        while (lo < hi) {
            uint256 mid = (lo + hi) / 2;
            if (h[mid].time > time) hi = mid;
            else lo = mid + 1;
        }
        return lo == 0 ? 0 : h[lo - 1].votes;
    }

    function stake(uint256 amount) external {
        govToken.safeTransferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
        unlockAt[msg.sender] = block.timestamp + 14 days;
        _moveVotes(address(0), delegateOf(msg.sender), amount);
    }

    function unstake(uint256 amount) external {
        require(block.timestamp >= unlockAt[msg.sender], "locked");
        staked[msg.sender] -= amount;
        _moveVotes(delegateOf(msg.sender), address(0), amount);
        govToken.safeTransfer(msg.sender, amount);
    }

    function delegate(address to) external {
        address previous = delegates[msg.sender];
        delegates[msg.sender] = to;
        _moveVotes(previous, delegateOf(msg.sender), staked[msg.sender]);
    }

    function propose(address recipient, uint256 amount) external returns (uint256) {
        require(votesAt(msg.sender, block.timestamp - 1) >= quorum / 10, "threshold");
        proposals.push(Proposal(recipient, amount, block.timestamp + DELAY, 0, 0, false));
        return proposals.length - 1;
    }

    function vote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(block.timestamp > p.snapshot && block.timestamp <= p.snapshot + PERIOD, "window");
        require(!hasVoted[id][msg.sender], "voted");
        hasVoted[id][msg.sender] = true;
        uint256 weight = votesAt(msg.sender, p.snapshot);
        if (support) p.forVotes += weight;
        else p.againstVotes += weight;
    }

    function execute(uint256 id) external {
        Proposal storage p = proposals[id];
        require(block.timestamp > p.snapshot + PERIOD && !p.executed, "state");
        require(p.forVotes >= quorum && p.forVotes > p.againstVotes, "defeated");
        p.executed = true;
        treasuryToken.safeTransfer(p.recipient, p.amount);
    }

    function _moveVotes(address from, address to, uint256 amount) internal {
        if (from == to || amount == 0) return;
        if (from != address(0)) _write(from, votesAt(from, block.timestamp) - amount);
        if (to != address(0)) _write(to, votesAt(to, block.timestamp) + amount);
    }

    function _write(address user, uint256 votes) internal {
        Checkpoint[] storage h = history[user];
        if (h.length > 0 && h[h.length - 1].time == block.timestamp) h[h.length - 1].votes = votes;
        else h.push(Checkpoint(block.timestamp, votes));
    }
}
