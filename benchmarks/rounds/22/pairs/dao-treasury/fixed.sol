// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract GrantsDao {
    struct Proposal {
        address recipient;
        uint64 endsAt;
        bool executed;
        uint256 amount;
        uint256 votesFor;
        uint256 votesAgainst;
    }

    uint256 public constant VOTING_PERIOD = 5 days;
    uint256 public constant EXECUTION_DELAY = 2 days;
    uint256 public constant GRACE = 7 days;

    IERC20 public immutable votingToken;
    IERC20 public immutable treasuryToken;
    uint256 public immutable quorum;
    uint256 public immutable proposalThreshold;

    Proposal[] public proposals;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public unlockAt;
    mapping(uint256 => mapping(address => bool)) public hasVoted;

    event Proposed(uint256 indexed id, address recipient, uint256 amount, string description);
    event Voted(uint256 indexed id, address indexed voter, bool support, uint256 weight);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 votingToken_, IERC20 treasuryToken_, uint256 quorum_, uint256 threshold_) {
        require(votingToken_ != treasuryToken_, "tokens");
        require(threshold_ > 0 && quorum_ > threshold_, "parameters");
        votingToken = votingToken_;
        treasuryToken = treasuryToken_;
        quorum = quorum_;
        proposalThreshold = threshold_;
    }

    function stake(uint256 amount) external nonReentrant {
        _pull(votingToken, msg.sender, amount);
        staked[msg.sender] += amount;
    }

    function unstake(uint256 amount) external nonReentrant {
        require(block.timestamp > unlockAt[msg.sender], "locked");
        staked[msg.sender] -= amount;
        _push(votingToken, msg.sender, amount);
    }

    function propose(address recipient, uint256 amount, string calldata description) external returns (uint256 id) {
        require(staked[msg.sender] >= proposalThreshold, "threshold");
        require(recipient != address(0) && amount > 0, "grant");
        id = proposals.length;
        uint64 endsAt = uint64(block.timestamp + VOTING_PERIOD);
        proposals.push(Proposal(recipient, endsAt, false, amount, 0, 0));
        unlockAt[msg.sender] = endsAt;
        emit Proposed(id, recipient, amount, description);
    }

    function vote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(block.timestamp < p.endsAt, "closed");
        require(!hasVoted[id][msg.sender], "voted");
        uint256 weight = staked[msg.sender];
        require(weight > 0, "weight");
        hasVoted[id][msg.sender] = true;
        if (p.endsAt > unlockAt[msg.sender]) unlockAt[msg.sender] = p.endsAt;
        if (support) p.votesFor += weight;
        else p.votesAgainst += weight;
        emit Voted(id, msg.sender, support, weight);
    }

    function execute(uint256 id) external nonReentrant {
        Proposal storage p = proposals[id];
        uint256 opensAt = p.endsAt + EXECUTION_DELAY;
        require(block.timestamp >= opensAt && block.timestamp <= opensAt + GRACE, "window");
        require(!p.executed, "executed");
        require(p.votesFor >= quorum && p.votesFor > p.votesAgainst, "defeated");
        p.executed = true;
        _push(treasuryToken, p.recipient, p.amount);
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
