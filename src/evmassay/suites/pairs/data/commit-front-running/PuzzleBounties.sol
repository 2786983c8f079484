// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Rewards for solving puzzles. A solver first commits to her solution, and shows it once the commitment has aged.
contract PuzzleBounties {
    struct Puzzle {
        address sponsor;
        bytes32 solutionHash;
        uint256 reward;
        uint256 closesAt;
    }

    struct Commitment {
        bytes32 seal;
        uint256 madeAt;
    }

    uint256 public constant COMMIT_AGE = 10 minutes;
    uint256 public constant OPEN_FOR = 30 days;

    uint256 public puzzleCount;
    mapping(uint256 => Puzzle) public puzzles;
    mapping(uint256 => mapping(address => Commitment)) public commitments;

    event Posted(uint256 indexed puzzleId, address indexed sponsor, uint256 reward);
    event Committed(uint256 indexed puzzleId, address indexed solver);
    event Solved(uint256 indexed puzzleId, address indexed solver, bytes32 solution);
    event Reclaimed(uint256 indexed puzzleId);

    function post(bytes32 solutionHash) external payable returns (uint256 puzzleId) {
        require(msg.value > 0, "no reward");
        puzzleId = puzzleCount++;
        puzzles[puzzleId] = Puzzle(msg.sender, solutionHash, msg.value, block.timestamp + OPEN_FOR);
        emit Posted(puzzleId, msg.sender, msg.value);
    }

    /// For solvers to call off the chain.
    function sealOf(uint256 puzzleId, bytes32 solution, bytes32 salt) public view returns (bytes32) {
        return keccak256(abi.encode(address(this), puzzleId, solution, salt));
    }

    function commit(uint256 puzzleId, bytes32 seal) external {
        require(block.timestamp < puzzles[puzzleId].closesAt, "not open");
        commitments[puzzleId][msg.sender] = Commitment(seal, block.timestamp);
        emit Committed(puzzleId, msg.sender);
    }

    function reveal(uint256 puzzleId, bytes32 solution, bytes32 salt) external {
        Commitment memory commitment = commitments[puzzleId][msg.sender];
        require(commitment.seal == sealOf(puzzleId, solution, salt), "not what was committed");
        require(block.timestamp >= commitment.madeAt + COMMIT_AGE, "too soon");
        require(keccak256(abi.encode(solution)) == puzzles[puzzleId].solutionHash, "wrong solution");
        emit Solved(puzzleId, msg.sender, solution);
        _payReward(puzzleId);
    }

    /// Leaves a day for the last commitments to be revealed.
    function reclaim(uint256 puzzleId) external {
        require(msg.sender == puzzles[puzzleId].sponsor, "not the sponsor");
        require(block.timestamp > puzzles[puzzleId].closesAt + 1 days, "still open");
        emit Reclaimed(puzzleId);
        _payReward(puzzleId);
    }

    function _payReward(uint256 puzzleId) private {
        uint256 reward = puzzles[puzzleId].reward;
        delete puzzles[puzzleId];
        (bool sent,) = msg.sender.call{value: reward}("");
        require(sent, "payment failed");
    }
}
