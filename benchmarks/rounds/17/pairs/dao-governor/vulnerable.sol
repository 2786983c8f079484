// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IVotes {
    function getPastVotes(address account, uint256 blockNumber) external view returns (uint256);
    function getPastTotalSupply(uint256 blockNumber) external view returns (uint256);
}

/// Token governor that holds the DAO treasury.
contract Governor is ReentrancyGuard {
    struct Action {
        address target;
        uint256 value;
        bytes data;
    }

    struct Proposal {
        address proposer;
        bytes32 actionsHash;
        uint256 snapshot;
        uint256 deadline;
        uint256 forVotes;
        uint256 againstVotes;
        uint256 eta;
        bool closed;
    }

    uint256 public constant VOTING_DELAY = 7_200;
    uint256 public constant VOTING_PERIOD = 36_000;
    uint256 public constant TIMELOCK = 2 days;
    uint256 public constant GRACE = 14 days;

    IVotes public immutable votes;
    address public immutable guardian;
    Proposal[] public proposals;
    mapping(uint256 => mapping(address => bool)) public hasVoted;

    event Proposed(uint256 indexed id, Action[] actions, string description);
    event Executed(uint256 indexed id);

    constructor(IVotes votes_, address guardian_) {
        votes = votes_;
        guardian = guardian_;
    }

    receive() external payable {}

    function hashActions(Action[] calldata actions) public pure returns (bytes32 h) {
        for (uint256 i; i < actions.length; ++i) {
            h = keccak256(abi.encode(h, actions[i].target, keccak256(actions[i].data)));
        }
    }

    function propose(Action[] calldata actions, string calldata description) external returns (uint256 id) {
        uint256 prior = block.number - 1;
        require(votes.getPastVotes(msg.sender, prior) * 100 >= votes.getPastTotalSupply(prior), "threshold");
        require(actions.length > 0 && actions.length <= 10, "action count");
        id = proposals.length;
        Proposal storage p = proposals.push();
        p.proposer = msg.sender;
        p.actionsHash = hashActions(actions);
        p.snapshot = block.number + VOTING_DELAY;
        p.deadline = p.snapshot + VOTING_PERIOD;
        emit Proposed(id, actions, description);
    }

    function castVote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(!p.closed && block.number > p.snapshot && block.number <= p.deadline, "not active");
        require(!hasVoted[id][msg.sender], "voted");
        hasVoted[id][msg.sender] = true;
        uint256 power = votes.getPastVotes(msg.sender, p.snapshot);
        if (support) p.forVotes += power;
        else p.againstVotes += power;
    }

    function queue(uint256 id) external {
        Proposal storage p = proposals[id];
        require(!p.closed && p.eta == 0, "not queueable");
        require(block.number > p.deadline && block.number <= p.deadline + VOTING_PERIOD, "outside window");
        require(p.forVotes > p.againstVotes, "defeated");
        require(p.forVotes * 10 >= votes.getPastTotalSupply(p.snapshot), "quorum");
        p.eta = block.timestamp + TIMELOCK;
    }

    function cancel(uint256 id) external {
        Proposal storage p = proposals[id];
        require(msg.sender == guardian || (msg.sender == p.proposer && block.number <= p.snapshot), "not allowed");
        p.closed = true;
    }

    function execute(uint256 id, Action[] calldata actions) external nonReentrant {
        Proposal storage p = proposals[id];
        require(!p.closed && p.eta != 0, "not queued");
        require(block.timestamp >= p.eta && block.timestamp <= p.eta + GRACE, "outside window");
        require(hashActions(actions) == p.actionsHash, "actions differ");
        p.closed = true;
        for (uint256 i; i < actions.length; ++i) {
            (bool ok,) = actions[i].target.call{value: actions[i].value}(actions[i].data);
            require(ok, "action failed");
        }
        emit Executed(id);
    }
}
