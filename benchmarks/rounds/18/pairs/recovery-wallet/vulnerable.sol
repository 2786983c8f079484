// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract RecoveryWallet {
    struct Recovery {
        uint256 approvals;
        uint256 readyAt;
    }

    uint256 public constant RECOVERY_DELAY = 2 days;

    address public owner;
    uint256 public immutable threshold;
    uint256 public guardianCount;
    uint256 public round;
    mapping(address => bool) public isGuardian;
    mapping(bytes32 => Recovery) public recoveries;
    mapping(bytes32 => mapping(address => bool)) public hasApproved;

    event GuardianChanged(address indexed guardian, bool active);
    event RecoveryQueued(address indexed candidate, uint256 readyAt);
    event OwnerChanged(address indexed newOwner);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor(address owner_, address[] memory guardians, uint256 threshold_) {
        require(owner_ != address(0), "zero owner");
        require(threshold_ >= 2 && threshold_ <= guardians.length, "bad threshold");
        owner = owner_;
        threshold = threshold_;
        for (uint256 i; i < guardians.length; ++i) {
            _addGuardian(guardians[i]);
        }
    }

    receive() external payable {}

    function execute(address target, uint256 value, bytes calldata data) external onlyOwner returns (bytes memory) {
        (bool ok, bytes memory result) = target.call{value: value}(data);
        require(ok, "call failed");
        return result;
    }

    function transferOwnership(address newOwner) external onlyOwner {
        _setOwner(newOwner);
    }

    function addGuardian(address guardian) external onlyOwner {
        _addGuardian(guardian);
    }

    function removeGuardian(address guardian) external onlyOwner {
        require(isGuardian[guardian], "not guardian");
        require(guardianCount > threshold, "too few guardians");
        isGuardian[guardian] = false;
        guardianCount--;
        emit GuardianChanged(guardian, false);
    }

    function recoveryId(address candidate) public view returns (bytes32) {
        return keccak256(abi.encode(round, candidate));
    }

    function approveRecovery(address candidate) external {
        require(isGuardian[msg.sender], "not guardian");
        bytes32 id = recoveryId(candidate);
        require(!hasApproved[id][msg.sender], "already approved");
        hasApproved[id][msg.sender] = true;
        Recovery storage r = recoveries[id];
        if (++r.approvals == threshold) {
            r.readyAt = block.timestamp + RECOVERY_DELAY;
            emit RecoveryQueued(candidate, r.readyAt);
        }
    }

    function cancelRecoveries() external onlyOwner {
        round++;
    }

    function completeRecovery(address candidate) external {
        uint256 readyAt = recoveries[recoveryId(candidate)].readyAt;
        require(readyAt != 0 && block.timestamp >= readyAt, "not ready");
        _setOwner(candidate);
    }

    function onERC721Received(address, address, uint256, bytes calldata) external pure returns (bytes4) {
        return this.onERC721Received.selector;
    }

    function _addGuardian(address guardian) internal {
        require(guardian != address(0) && !isGuardian[guardian], "bad guardian");
        isGuardian[guardian] = true;
        guardianCount++;
        emit GuardianChanged(guardian, true);
    }

    function _setOwner(address newOwner) internal {
        require(newOwner != address(0), "zero owner");
        owner = newOwner;
        round++;
        emit OwnerChanged(newOwner);
    }
}
