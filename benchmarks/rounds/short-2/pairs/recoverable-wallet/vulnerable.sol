// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract RecoverableWallet {
    address public owner;
    address public guardian;
    uint256 public nonce;

    event OwnerChanged(address indexed owner);
    event GuardianChanged(address indexed guardian);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor(address owner_) {
        require(owner_ != address(0), "owner");
        owner = owner_;
    }

    receive() external payable {}

    function setGuardian(address guardian_) external onlyOwner {
        guardian = guardian_;
        nonce++;
        emit GuardianChanged(guardian_);
    }

    function execute(address to, uint256 value, bytes calldata data) external onlyOwner returns (bytes memory) {
        (bool ok, bytes memory result) = to.call{value: value}(data);
        require(ok, "call");
        return result;
    }

    function recover(address newOwner, uint256 deadline, uint8 v, bytes32 r, bytes32 s) external {
        require(newOwner != address(0) && block.timestamp <= deadline, "request");
        bytes32 body = keccak256(abi.encode(block.chainid, address(this), newOwner, nonce++, deadline));
        address signer = ecrecover(keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", body)), v, r, s);
        require(signer == guardian, "signature");
        owner = newOwner;
        emit OwnerChanged(newOwner);
    }
}
