// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

/// @notice Stake-weighted voting over grants from a treasury held in a separate token.
contract TreasuryGovernor {
    using SafeERC20 for IERC20;

    struct Proposal {
        address recipient;
        uint64 endsAt;
        bool executed;
        uint256 amount;
        uint256 yes;
        uint256 no;
    }

    uint256 public constant VOTING_PERIOD = 5 days;
    uint256 public constant EXECUTION_WINDOW = 14 days;

    IERC20 public immutable voteToken;
    IERC20 public immutable treasuryToken;
    uint256 public immutable quorum;
    uint256 public immutable proposalThreshold;

    Proposal[] public proposals;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public lockedUntil;
    mapping(uint256 => mapping(address => bool)) public hasVoted;

    event Proposed(uint256 indexed id, address recipient, uint256 amount);
    event Voted(uint256 indexed id, address indexed voter, bool support, uint256 weight);

    constructor(IERC20 voteToken_, IERC20 treasuryToken_, uint256 quorum_, uint256 threshold_) {
        require(voteToken_ != treasuryToken_ && quorum_ > 0, "bad config");
        voteToken = voteToken_;
        treasuryToken = treasuryToken_;
        quorum = quorum_;
        proposalThreshold = threshold_;
    }

    function stake(uint256 amount) external {
        voteToken.safeTransferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
    }

    function unstake(uint256 amount) external {
        require(block.timestamp > lockedUntil[msg.sender], "locked");
        staked[msg.sender] -= amount;
        voteToken.safeTransfer(msg.sender, amount);
    }

    function propose(address recipient, uint256 amount) external returns (uint256 id) {
        require(staked[msg.sender] >= proposalThreshold, "below threshold");
        require(recipient != address(0), "zero address");
        id = proposals.length;
        uint64 endsAt = uint64(block.timestamp + VOTING_PERIOD);
        proposals.push(Proposal(recipient, endsAt, false, amount, 0, 0));
        _lock(msg.sender, endsAt);
        emit Proposed(id, recipient, amount);
    }

    function vote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(block.timestamp < p.endsAt, "voting over");
        require(!hasVoted[id][msg.sender], "already voted");
        uint256 weight = staked[msg.sender];
        require(weight > 0, "no stake");
        hasVoted[id][msg.sender] = true;
        if (support) p.yes += weight;
        else p.no += weight;
        _lock(msg.sender, p.endsAt);
        emit Voted(id, msg.sender, support, weight);
    }

    function execute(uint256 id) external {
        Proposal storage p = proposals[id];
        require(block.timestamp > p.endsAt && block.timestamp <= p.endsAt + EXECUTION_WINDOW, "not executable");
        require(!p.executed, "executed");
        require(p.yes >= quorum && p.yes > p.no, "defeated");
        p.executed = true;
        treasuryToken.safeTransfer(p.recipient, p.amount);
    }

    function _lock(address account, uint256 time) private {
        lockedUntil[account] = time;
    }
}
