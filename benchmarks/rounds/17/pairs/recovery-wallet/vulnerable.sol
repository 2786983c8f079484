// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

library ECDSA {
    function recover(bytes32 digest, bytes calldata sig) internal pure returns (address signer) {
        require(sig.length == 65, "signature length");
        bytes32 s = bytes32(sig[32:64]);
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "signature s");
        signer = ecrecover(digest, uint8(sig[64]), bytes32(sig[0:32]), s);
        require(signer != address(0), "signature invalid");
    }
}

/// Single-owner smart wallet with threshold social recovery.
contract GuardedWallet {
    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant RECOVER_TYPEHASH = keccak256("Recover(address newOwner,uint256 nonce,uint256 deadline)");

    address public owner;
    uint256 public threshold;
    uint256 public recoveryNonce;
    address[] public guardians;
    mapping(address => bool) public isGuardian;

    event OwnerChanged(address indexed owner);
    event GuardiansChanged(address[] guardians, uint256 threshold);
    event Executed(address indexed target, uint256 value);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor(address owner_, address[] memory guardians_, uint256 threshold_) {
        _setOwner(owner_);
        _setGuardians(guardians_, threshold_);
    }

    receive() external payable {}

    function execute(address target, uint256 value, bytes calldata data) external onlyOwner returns (bytes memory) {
        (bool ok, bytes memory result) = target.call{value: value}(data);
        require(ok, "call failed");
        emit Executed(target, value);
        return result;
    }

    function transferOwnership(address newOwner) external onlyOwner {
        _setOwner(newOwner);
    }

    function setGuardians(address[] calldata guardians_, uint256 threshold_) external onlyOwner {
        _setGuardians(guardians_, threshold_);
    }

    function recoveryDigest(address newOwner, uint256 deadline) public view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("GuardedWallet"), block.chainid, address(this)));
        bytes32 body = keccak256(abi.encode(RECOVER_TYPEHASH, newOwner, recoveryNonce, deadline));
        return keccak256(abi.encodePacked("\x19\x01", domain, body));
    }

    function recover(address newOwner, uint256 deadline, bytes[] calldata signatures) external {
        require(block.timestamp <= deadline, "expired");
        require(signatures.length >= threshold, "below threshold");
        bytes32 digest = recoveryDigest(newOwner, deadline);
        address previous;
        for (uint256 i; i < signatures.length; ++i) {
            address signer = ECDSA.recover(digest, signatures[i]);
            require(signer != previous && isGuardian[signer], "bad signer");
            previous = signer;
        }
        _setOwner(newOwner);
    }

    function onERC721Received(address, address, uint256, bytes calldata) external pure returns (bytes4) {
        return this.onERC721Received.selector;
    }

    function _setOwner(address newOwner) private {
        require(newOwner != address(0) && newOwner != address(this), "bad owner");
        owner = newOwner;
        ++recoveryNonce;
        emit OwnerChanged(newOwner);
    }

    function _setGuardians(address[] memory list, uint256 threshold_) private {
        require(threshold_ >= 2 && threshold_ <= list.length && list.length <= 15, "bad threshold");
        for (uint256 i; i < guardians.length; ++i) {
            isGuardian[guardians[i]] = false;
        }
        for (uint256 i; i < list.length; ++i) {
            require(list[i] != address(0) && !isGuardian[list[i]], "bad guardian");
            isGuardian[list[i]] = true;
        }
        guardians = list;
        threshold = threshold_;
        ++recoveryNonce;
        emit GuardiansChanged(list, threshold_);
    }
}
