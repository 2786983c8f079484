// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
}

/// @notice A closed club that spends its ERC-20 treasury by majority, with an exit right for dissenters.
contract ClubTreasury {
    struct Proposal {
        address token;
        address to;
        uint256 amount;
        uint256 votingEnds;
        uint256 needed;
        uint256 yes;
        bool executed;
    }

    uint256 public constant VOTING = 5 days;
    uint256 public constant GRACE = 3 days;
    uint256 public constant EXECUTION = 3 days;

    uint256 public totalShares;
    uint256 public proposalCount;
    mapping(address => uint256) public shares;
    mapping(address => uint256) public committedUntil;
    mapping(uint256 => Proposal) public proposals;
    mapping(uint256 => mapping(address => bool)) public voted;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(address[] memory members, uint256[] memory amounts) {
        require(members.length != 0 && members.length == amounts.length, "members");
        for (uint256 i; i < members.length; ++i) {
            require(members[i] != address(0) && amounts[i] != 0, "member");
            shares[members[i]] += amounts[i];
            totalShares += amounts[i];
        }
    }

    function propose(address token, address to, uint256 amount) external nonReentrant returns (uint256 id) {
        require(shares[msg.sender] != 0, "not a member");
        id = ++proposalCount;
        proposals[id] = Proposal(token, to, amount, block.timestamp + VOTING, totalShares / 2 + 1, 0, false);
    }

    function support(uint256 id) external nonReentrant {
        Proposal storage p = proposals[id];
        require(block.timestamp < p.votingEnds, "voting over");
        require(shares[msg.sender] != 0 && !voted[id][msg.sender], "cannot vote");
        voted[id][msg.sender] = true;
        p.yes += shares[msg.sender];
        uint256 until = p.votingEnds + GRACE + EXECUTION;
        if (until > committedUntil[msg.sender]) committedUntil[msg.sender] = until;
    }

    function execute(uint256 id) external nonReentrant {
        Proposal storage p = proposals[id];
        require(p.needed != 0 && p.yes >= p.needed && !p.executed, "not passed");
        uint256 opens = p.votingEnds + GRACE;
        require(block.timestamp >= opens && block.timestamp < opens + EXECUTION, "window");
        p.executed = true;
        _send(p.token, p.to, p.amount);
    }

    /// @param tokens The treasury tokens to take a share of, in ascending order.
    function ragequit(uint256 amount, address[] calldata tokens, address to) external nonReentrant {
        require(amount != 0 && block.timestamp >= committedUntil[msg.sender], "cannot leave");
        uint256 supply = totalShares;
        shares[msg.sender] -= amount;
        totalShares = supply - amount;
        address previous;
        for (uint256 i; i < tokens.length; ++i) {
            require(tokens[i] >= previous, "order");
            previous = tokens[i];
            _send(previous, to, IERC20(previous).balanceOf(address(this)) * amount / supply);
        }
    }

    function _send(address token, address to, uint256 amount) private {
        if (amount == 0) return;
        (bool ok, bytes memory ret) = token.call(abi.encodeCall(IERC20.transfer, (to, amount)));
        require(ok && (ret.length == 0 ? token.code.length != 0 : abi.decode(ret, (bool))), "transfer");
    }
}
