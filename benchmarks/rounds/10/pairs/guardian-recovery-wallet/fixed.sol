// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract GuardianRecoveryWallet {
    struct Recovery {
        address candidate;
        uint256 approvals;
        uint256 readyAt;
        uint256 epoch;
    }
    uint256 public constant DELAY = 2 days;
    uint256 public immutable threshold;
    uint256 public epoch;
    uint256 public recoveryId;
    mapping(address => bool) public isGuardian;
    mapping(uint256 => Recovery) public recoveries;
    mapping(uint256 => mapping(address => bool)) public approved;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    event Proposed(uint256 indexed id, address candidate);
    event Approved(uint256 indexed id, address guardian);
    event OwnerChanged(address indexed newOwner);

    constructor(address[] memory guardians, uint256 t) {
        require(t > 1 && t <= guardians.length, "threshold");
        for (uint256 i; i < guardians.length; i++) {
            require(!isGuardian[guardians[i]], "duplicate");
            isGuardian[guardians[i]] = true;
        }
        threshold = t;
    }

    receive() external payable {}

    function execute(
        address to,
        uint256 value,
        bytes calldata data
    ) external onlyOwner returns (bytes memory) {
        (bool ok, bytes memory ret) = to.call{value: value}(data);
        require(ok, "call failed");
        return ret;
    }

    function propose(address candidate) external returns (uint256 id) {
        require(candidate != address(0), "zero address");
        id = recoveryId++;
        Recovery storage r = recoveries[id];
        r.candidate = candidate;
        r.epoch = epoch;
        emit Proposed(id, candidate);
    }

    function approveRecovery(uint256 id, address candidate) external {
        Recovery storage r = recoveries[id];
        require(isGuardian[msg.sender] && !approved[id][msg.sender], "cannot approve");
        require(candidate != address(0) && r.candidate == candidate && r.epoch == epoch, "stale");
        approved[id][msg.sender] = true;
        r.approvals++;
        if (r.approvals == threshold) {
            r.readyAt = block.timestamp + DELAY;
        }
        emit Approved(id, msg.sender);
    }

    function veto() external onlyOwner {
        _reset();
    }

    function transferOwnership(address next) external onlyOwner {
        require(next != address(0), "zero address");
        _setOwner(next);
    }

    function finalize(uint256 id) external {
        Recovery memory r = recoveries[id];
        require(r.epoch == epoch && r.approvals >= threshold, "not approved");
        require(block.timestamp >= r.readyAt, "too early");
        _setOwner(r.candidate);
    }

    function _setOwner(address next) internal {
        owner = next;
        _reset();
        emit OwnerChanged(next);
    }

    function _reset() internal {
        epoch++;
        recoveryId++;
    }
}
