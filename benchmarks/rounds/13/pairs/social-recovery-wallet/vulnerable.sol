// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

library ECDSA {
    function recover(bytes32 digest, bytes memory sig) internal pure returns (address signer) {
        require(sig.length == 65, "bad signature length");
        (bytes32 r, bytes32 s) = abi.decode(sig, (bytes32, bytes32));
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "bad s");
        signer = ecrecover(digest, uint8(sig[64]), r, s);
        require(signer != address(0), "bad signature");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Smart account with guardian-based recovery.
contract RecoverableAccount is ReentrancyGuard {
    uint256 public constant RECOVERY_DELAY = 2 days;

    address public owner;
    uint256 public immutable threshold;
    mapping(address => bool) public isGuardian;
    uint256 public recoveryNonce;
    address public pendingOwner;
    uint256 public recoverableAt;

    event RecoveryStarted(address indexed newOwner, uint256 readyAt);
    event OwnerChanged(address indexed newOwner);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor(address owner_, address[] memory guardians, uint256 threshold_) {
        require(owner_ != address(0) && threshold_ >= 2 && threshold_ <= guardians.length, "bad setup");
        for (uint256 i; i < guardians.length; ++i) {
            require(guardians[i] != address(0) && !isGuardian[guardians[i]], "bad guardian");
            isGuardian[guardians[i]] = true;
        }
        owner = owner_;
        threshold = threshold_;
    }

    receive() external payable {}

    function execute(address to, uint256 value, bytes calldata data)
        external
        onlyOwner
        nonReentrant
        returns (bytes memory result)
    {
        bool ok;
        (ok, result) = to.call{value: value}(data);
        require(ok, "call failed");
    }

    function replaceGuardian(address previous, address next) external onlyOwner {
        require(isGuardian[previous] && !isGuardian[next] && next != address(0), "bad guardian");
        isGuardian[previous] = false;
        isGuardian[next] = true;
        _reset();
    }

    function recoveryDigest(address newOwner, uint256 deadline) public view returns (bytes32) {
        bytes32 h = keccak256(abi.encode(block.chainid, address(this), newOwner, recoveryNonce, deadline));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", h));
    }

    function startRecovery(address newOwner, uint256 deadline, bytes[] calldata signatures) external {
        require(newOwner != address(0) && block.timestamp <= deadline, "bad request");
        require(signatures.length >= threshold, "below threshold");
        bytes32 digest = recoveryDigest(newOwner, deadline);
        address last;
        for (uint256 i; i < signatures.length; ++i) {
            address signer = ECDSA.recover(digest, signatures[i]);
            require(signer != last && isGuardian[signer], "bad signer");
            last = signer;
        }
        ++recoveryNonce;
        pendingOwner = newOwner;
        recoverableAt = block.timestamp + RECOVERY_DELAY;
        emit RecoveryStarted(newOwner, recoverableAt);
    }

    function cancelRecovery() external onlyOwner {
        _reset();
    }

    function finishRecovery() external {
        require(pendingOwner != address(0) && block.timestamp >= recoverableAt, "not ready");
        owner = pendingOwner;
        _reset();
        emit OwnerChanged(owner);
    }

    function _reset() internal {
        ++recoveryNonce;
        delete pendingOwner;
        delete recoverableAt;
    }
}
