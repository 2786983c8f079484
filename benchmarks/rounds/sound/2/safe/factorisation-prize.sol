// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Open maths bounty. Any outsider who finds a non-trivial factor gains the sponsor's prize.
// Commitments are bound to the solver, and the earliest revealed commitment wins.
contract FactorisationPrize {
    struct Commitment { bytes32 digest; uint256 order; }

    address public immutable sponsor;
    uint256 public immutable target;
    uint256 public immutable prize;
    uint256 public immutable commitEnd;
    uint256 public commits;
    uint256 public bestOrder = type(uint256).max;
    address public solver;
    bool public paid;
    mapping(address => Commitment) public commitments;

    constructor(uint256 target_) payable {
        require(target_ > 3 && msg.value > 0, "bad puzzle");
        sponsor = msg.sender;
        target = target_;
        prize = msg.value;
        commitEnd = block.timestamp + 30 days;
    }

    function commit(bytes32 digest) external {
        require(block.timestamp < commitEnd, "closed");
        commitments[msg.sender] = Commitment(digest, ++commits);
    }

    function reveal(uint256 factor, bytes32 salt) external {
        require(block.timestamp >= commitEnd && block.timestamp < commitEnd + 5 days, "not reveal time");
        Commitment memory c = commitments[msg.sender];
        require(c.digest == keccak256(abi.encode(address(this), msg.sender, factor, salt)), "mismatch");
        require(factor > 1 && factor < target && target % factor == 0, "not a factor");
        require(c.order < bestOrder, "beaten");
        bestOrder = c.order;
        solver = msg.sender;
    }

    function collect(address payable to) external {
        require(block.timestamp >= commitEnd + 5 days && !paid, "not payable");
        require(msg.sender == (solver == address(0) ? sponsor : solver) && to != address(0), "not entitled");
        paid = true;
        (bool ok, ) = to.call{value: prize}("");
        require(ok, "send failed");
    }
}
