// SPDX-License-Identifier: MIT
// Sponsors fund a prize for the 32-byte answer to a puzzle. A stranger who solves it takes everything,
// on purpose. Answers are committed first; the earliest commitment revealed wins. Unsolved means refunds.

pragma solidity ^0.8.20;

contract HashPreimagePrize {
    bytes32 public immutable target;
    uint256 public immutable commitEnd;
    uint256 public prize;
    uint256 public counter;
    address public solver;
    mapping(address => bytes32) public seal;
    mapping(address => uint256) public rank;
    mapping(address => uint256) public funded;

    constructor(bytes32 t) { target = t; commitEnd = block.timestamp + 60 days; }

    function sponsor() external payable {
        require(block.timestamp < commitEnd, "closed");
        funded[msg.sender] += msg.value;
        prize += msg.value;
    }

    function commit(bytes32 digest) external {
        require(block.timestamp < commitEnd, "closed");
        seal[msg.sender] = digest;
        rank[msg.sender] = ++counter;
    }

    function reveal(bytes32 answer, bytes32 salt) external {
        require(block.timestamp >= commitEnd && block.timestamp < commitEnd + 7 days, "wrong phase");
        require(seal[msg.sender] == keccak256(abi.encode(address(this), msg.sender, answer, salt)), "mismatch");
        require(keccak256(abi.encode(answer)) == target, "wrong answer");
        if (solver == address(0) || rank[msg.sender] < rank[solver]) solver = msg.sender;
    }

    function collect(address to) external {
        require(block.timestamp >= commitEnd + 7 days, "running");
        require(solver == address(0) || msg.sender == solver, "not the solver");
        uint256 out = solver == address(0) ? funded[msg.sender] : prize;
        require(out > 0, "nothing due");
        delete funded[msg.sender];
        prize -= out;
        _send(to, out);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
