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
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

contract GrantsGovernor {
    using SafeERC20 for IERC20;

    struct Proposal {
        address payee;
        uint64 endsAt;
        bool executed;
        uint256 amount;
        uint256 yes;
        uint256 no;
    }

    uint256 public constant VOTING_PERIOD = 5 days;
    uint256 public constant GRACE = 14 days;
    IERC20 public immutable govToken;
    IERC20 public immutable treasuryToken;
    uint256 public immutable quorum;

    Proposal[] public proposals;
    mapping(address => uint256) public weight;
    mapping(address => uint256) public lockedUntil;
    mapping(uint256 => mapping(address => bool)) public voted;

    constructor(IERC20 gov, IERC20 treasury, uint256 quorum_) {
        require(gov != treasury && quorum_ > 0, "bad config");
        govToken = gov;
        treasuryToken = treasury;
        quorum = quorum_;
    }

    function deposit(uint256 amount) external {
        govToken.safeTransferFrom(msg.sender, address(this), amount);
        weight[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        require(block.timestamp >= lockedUntil[msg.sender], "locked");
        weight[msg.sender] -= amount;
        govToken.safeTransfer(msg.sender, amount);
    }

    function propose(address payee, uint256 amount) external returns (uint256) {
        require(weight[msg.sender] >= quorum / 20, "below threshold");
        uint64 endsAt = uint64(block.timestamp + VOTING_PERIOD);
        lockedUntil[msg.sender] = endsAt;
        proposals.push(Proposal(payee, endsAt, false, amount, 0, 0));
        return proposals.length - 1;
    }

    function vote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(block.timestamp < p.endsAt, "voting over");
        require(!voted[id][msg.sender], "already voted");
        voted[id][msg.sender] = true;
        lockedUntil[msg.sender] = p.endsAt;
        if (support) p.yes += weight[msg.sender];
        else p.no += weight[msg.sender];
    }

    function execute(uint256 id) external {
        Proposal storage p = proposals[id];
        require(block.timestamp >= p.endsAt && block.timestamp <= p.endsAt + GRACE, "outside window");
        require(!p.executed && p.yes >= quorum && p.yes > p.no, "not passed");
        p.executed = true;
        treasuryToken.safeTransfer(p.payee, p.amount);
    }
}
