// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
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

/// @notice Members lock governance tokens to vote on grants paid from a shared treasury.
contract TreasuryGovernor is ReentrancyGuard {
    using TokenOps for IERC20;

    struct Proposal {
        address recipient;
        uint64 voteEnd;
        bool executed;
        uint256 amount;
        uint256 forVotes;
        uint256 againstVotes;
    }

    uint256 public constant VOTING_PERIOD = 5 days;
    uint256 public constant EXECUTION_DELAY = 2 days;
    uint256 public constant GRACE_PERIOD = 14 days;

    IERC20 public immutable govToken;
    IERC20 public immutable treasuryToken;
    uint256 public immutable quorum;
    uint256 public immutable proposalThreshold;

    Proposal[] public proposals;
    mapping(address => uint256) public deposits;
    mapping(address => uint256) public lockedUntil;
    mapping(uint256 => mapping(address => bool)) public hasVoted;

    event Proposed(uint256 indexed id, address recipient, uint256 amount, string description);
    event Voted(uint256 indexed id, address indexed voter, bool support, uint256 weight);
    event Executed(uint256 indexed id);

    constructor(IERC20 govToken_, IERC20 treasuryToken_, uint256 quorum_, uint256 threshold_) {
        require(govToken_ != treasuryToken_, "same token");
        require(threshold_ > 0 && quorum_ >= threshold_, "bad thresholds");
        govToken = govToken_;
        treasuryToken = treasuryToken_;
        quorum = quorum_;
        proposalThreshold = threshold_;
    }

    function deposit(uint256 amount) external nonReentrant {
        govToken.pull(msg.sender, amount);
        deposits[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external nonReentrant {
        require(block.timestamp > lockedUntil[msg.sender], "locked");
        deposits[msg.sender] -= amount;
        govToken.push(msg.sender, amount);
    }

    function propose(address recipient, uint256 amount, string calldata description)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(deposits[msg.sender] >= proposalThreshold, "below threshold");
        require(recipient != address(0) && amount > 0, "empty grant");
        id = proposals.length;
        uint64 voteEnd = uint64(block.timestamp + VOTING_PERIOD);
        proposals.push(Proposal(recipient, voteEnd, false, amount, 0, 0));
        _lock(msg.sender, voteEnd);
        emit Proposed(id, recipient, amount, description);
    }

    function vote(uint256 id, bool support) external nonReentrant {
        Proposal storage p = proposals[id];
        require(block.timestamp < p.voteEnd, "voting closed");
        require(!hasVoted[id][msg.sender], "already voted");
        uint256 weight = deposits[msg.sender];
        require(weight > 0, "no weight");
        hasVoted[id][msg.sender] = true;

        if (support) p.forVotes += weight;
        else p.againstVotes += weight;
        _lock(msg.sender, p.voteEnd);
        emit Voted(id, msg.sender, support, weight);
    }

    function execute(uint256 id) external nonReentrant {
        Proposal storage p = proposals[id];
        uint256 eta = p.voteEnd + EXECUTION_DELAY;
        require(block.timestamp >= eta && block.timestamp <= eta + GRACE_PERIOD, "outside window");
        require(!p.executed && passing(id), "not executable");
        p.executed = true;
        treasuryToken.push(p.recipient, p.amount);
        emit Executed(id);
    }

    function passing(uint256 id) public view returns (bool) {
        Proposal storage p = proposals[id];
        return p.forVotes >= quorum && p.forVotes > p.againstVotes;
    }

    function _lock(address account, uint256 until) private {
        if (until > lockedUntil[account]) lockedUntil[account] = until;
    }
}
