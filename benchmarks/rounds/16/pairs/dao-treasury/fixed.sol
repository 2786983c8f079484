// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IVotes {
    function getVotes(address account) external view returns (uint256);
    function getPastVotes(address account, uint256 blockNumber) external view returns (uint256);
    function getPastTotalSupply(uint256 blockNumber) external view returns (uint256);
}

/// @notice Token-holder governance over a grants treasury. The token checkpoints by block number.
contract GrantsGovernor {
    using SafeERC20 for IERC20;

    struct Proposal {
        address proposer;
        address recipient;
        uint256 amount;
        uint256 snapshot;
        uint256 deadline;
        uint256 forVotes;
        uint256 againstVotes;
        bool closed;
    }

    uint256 public constant VOTING_DELAY = 7_200;
    uint256 public constant VOTING_PERIOD = 36_000;
    uint256 public constant EXECUTION_DELAY = 14_400;
    uint256 public constant GRACE_PERIOD = 100_800;
    uint256 public constant QUORUM_BPS = 2_000;
    uint256 public constant THRESHOLD_BPS = 50;

    IVotes public immutable votes;
    IERC20 public immutable asset;
    uint256 public proposalCount;
    mapping(uint256 => Proposal) public proposals;
    mapping(uint256 => mapping(address => bool)) public hasVoted;

    event Proposed(uint256 indexed id, address recipient, uint256 amount, string description);
    event Voted(uint256 indexed id, address indexed voter, bool support, uint256 weight);
    event Closed(uint256 indexed id, bool executed);

    constructor(IVotes votes_, IERC20 asset_) {
        votes = votes_;
        asset = asset_;
    }

    function propose(address recipient, uint256 amount, string calldata description) external returns (uint256 id) {
        require(recipient != address(0) && amount > 0, "bad grant");
        uint256 threshold = votes.getPastTotalSupply(block.number - 1) * THRESHOLD_BPS / 10_000;
        require(votes.getPastVotes(msg.sender, block.number - 1) > threshold, "below threshold");
        id = ++proposalCount;
        Proposal storage p = proposals[id];
        p.proposer = msg.sender;
        p.recipient = recipient;
        p.amount = amount;
        p.snapshot = block.number + VOTING_DELAY;
        p.deadline = p.snapshot + VOTING_PERIOD;
        emit Proposed(id, recipient, amount, description);
    }

    function castVote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(!p.closed && block.number > p.snapshot && block.number <= p.deadline, "not active");
        require(!hasVoted[id][msg.sender], "already voted");
        hasVoted[id][msg.sender] = true;
        uint256 weight = votes.getPastVotes(msg.sender, p.snapshot);
        if (support) p.forVotes += weight;
        else p.againstVotes += weight;
        emit Voted(id, msg.sender, support, weight);
    }

    function cancel(uint256 id) external {
        Proposal storage p = proposals[id];
        require(msg.sender == p.proposer && !p.closed, "cannot cancel");
        p.closed = true;
        emit Closed(id, false);
    }

    function execute(uint256 id) external {
        Proposal storage p = proposals[id];
        require(!p.closed && succeeded(id), "not passed");
        uint256 eta = p.deadline + EXECUTION_DELAY;
        require(block.number > eta && block.number <= eta + GRACE_PERIOD, "outside window");
        p.closed = true;
        asset.safeTransfer(p.recipient, p.amount);
        emit Closed(id, true);
    }

    function succeeded(uint256 id) public view returns (bool) {
        Proposal storage p = proposals[id];
        if (p.deadline == 0 || block.number <= p.deadline) return false;
        uint256 quorum = votes.getPastTotalSupply(p.snapshot) * QUORUM_BPS / 10_000;
        return p.forVotes >= quorum && p.forVotes > p.againstVotes;
    }
}
