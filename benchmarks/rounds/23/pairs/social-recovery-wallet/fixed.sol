// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract RecoverableWallet {
    uint256 public constant MAX_GUARDIANS = 10;
    address public owner;
    uint256 public guardianCount;
    uint256 public threshold;
    uint256 public epoch;
    mapping(address => bool) public isGuardian;
    mapping(bytes32 => uint256) public approvals;
    mapping(bytes32 => mapping(address => bool)) public approved;

    event OwnerChanged(address indexed owner);
    event GuardianSet(address indexed guardian, bool enabled, uint256 threshold);
    event Approved(address indexed guardian, address indexed candidate);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor(address[] memory guardians, uint256 threshold_) {
        require(guardians.length <= MAX_GUARDIANS, "too many");
        require(threshold_ > 0 && threshold_ <= guardians.length, "bad threshold");
        for (uint256 i; i < guardians.length; i++) {
            require(guardians[i] != address(0) && !isGuardian[guardians[i]], "bad guardian");
            isGuardian[guardians[i]] = true;
        }
        owner = msg.sender;
        guardianCount = guardians.length;
        threshold = threshold_;
    }

    receive() external payable {}

    function execute(address to, uint256 value, bytes calldata data) external onlyOwner returns (bytes memory) {
        (bool ok, bytes memory result) = to.call{value: value}(data);
        require(ok, "call failed");
        return result;
    }

    function transferOwnership(address next) external onlyOwner {
        _setOwner(next);
    }

    function setGuardian(address guardian, bool enabled, uint256 threshold_) external onlyOwner {
        require(guardian != address(0) && isGuardian[guardian] != enabled, "bad guardian");
        isGuardian[guardian] = enabled;
        guardianCount = enabled ? guardianCount + 1 : guardianCount - 1;
        require(guardianCount <= MAX_GUARDIANS, "too many");
        require(threshold_ > 0 && threshold_ <= guardianCount, "bad threshold");
        threshold = threshold_;
        epoch++;
        emit GuardianSet(guardian, enabled, threshold_);
    }

    function recoveryId(address candidate) public view returns (bytes32) {
        return keccak256(abi.encode(epoch, candidate));
    }

    function approveRecovery(address candidate) external {
        bytes32 id = recoveryId(candidate);
        require(isGuardian[msg.sender] && !approved[id][msg.sender], "not allowed");
        approved[id][msg.sender] = true;
        approvals[id]++;
        emit Approved(msg.sender, candidate);
    }

    function revokeApproval(address candidate) external {
        bytes32 id = recoveryId(candidate);
        require(approved[id][msg.sender], "not approved");
        approved[id][msg.sender] = false;
        approvals[id]--;
    }

    function finishRecovery() external {
        require(approvals[recoveryId(msg.sender)] >= threshold, "not approved");
        _setOwner(msg.sender);
    }

    function _setOwner(address next) private {
        require(next != address(0), "zero address");
        owner = next;
        epoch++;
        emit OwnerChanged(next);
    }
}
