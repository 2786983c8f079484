// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {IVotes} from "@openzeppelin/contracts/governance/utils/IVotes.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";

/// The guild's ether, spent by vote. A motion that has an outright majority need not wait.
contract GuildCouncil {
    struct Motion {
        address payable payee;
        uint256 amount;
        uint256 snapshot;
        uint256 closesAt;
        uint256 ayes;
        uint256 noes;
        bool enacted;
    }

    uint256 public constant VOTING_PERIOD = 5 days;
    uint256 public constant ENACTMENT_PERIOD = 14 days;
    uint256 public constant QUORUM_PERCENT = 20;

    IVotes public immutable votes;
    uint256 public motionCount;
    mapping(uint256 => Motion) public motions;
    mapping(uint256 => mapping(address => bool)) public hasVoted;

    event Contributed(address indexed from, uint256 amount);
    event Tabled(uint256 indexed motionId, address payee, uint256 amount, string purpose);
    event Voted(uint256 indexed motionId, address indexed voter, bool aye, uint256 weight);
    event Enacted(uint256 indexed motionId);

    constructor(IVotes votes_) {
        votes = votes_;
    }

    function contribute() external payable {
        emit Contributed(msg.sender, msg.value);
    }

    function table(address payable payee, uint256 amount, string calldata purpose)
        external
        returns (uint256 motionId)
    {
        motionId = ++motionCount;
        motions[motionId] = Motion(payee, amount, block.number - 1, block.timestamp + VOTING_PERIOD, 0, 0, false);
        emit Tabled(motionId, payee, amount, purpose);
    }

    function vote(uint256 motionId, bool aye) external {
        Motion storage motion = motions[motionId];
        require(block.timestamp < motion.closesAt, "Voting is closed");
        require(!hasVoted[motionId][msg.sender], "Already voted");
        hasVoted[motionId][msg.sender] = true;
        uint256 weight = votes.getVotes(msg.sender);
        if (aye) motion.ayes += weight;
        else motion.noes += weight;
        emit Voted(motionId, msg.sender, aye, weight);
    }

    function carried(uint256 motionId) public view returns (bool) {
        Motion storage motion = motions[motionId];
        uint256 electorate = votes.getPastTotalSupply(motion.snapshot);
        if (motion.ayes * 2 > electorate) return true;
        bool quorate = motion.ayes * 100 >= electorate * QUORUM_PERCENT;
        return block.timestamp >= motion.closesAt && quorate && motion.ayes > motion.noes;
    }

    function enact(uint256 motionId) external {
        Motion storage motion = motions[motionId];
        require(!motion.enacted && block.timestamp < motion.closesAt + ENACTMENT_PERIOD, "Motion is spent");
        require(carried(motionId), "Motion is not carried");
        motion.enacted = true;
        emit Enacted(motionId);
        Address.sendValue(motion.payee, motion.amount);
    }
}
