// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// In place of the script that puts an upgradeable contract behind a proxy.
contract StandInProxyMaker {
    address public immutable proxy;

    constructor(address implementation) {
        proxy = address(new StandInProxy(implementation));
    }
}

/// An ERC-1967 proxy with no admin: only the code behind it can upgrade it.
contract StandInProxy {
    bytes32 private constant SLOT = bytes32(uint256(keccak256("eip1967.proxy.implementation")) - 1);

    constructor(address implementation) {
        bytes32 slot = SLOT;
        assembly { sstore(slot, implementation) }
    }

    fallback(bytes calldata data) external payable returns (bytes memory) {
        bytes32 slot = SLOT;
        address implementation;
        assembly { implementation := sload(slot) }
        (bool ok, bytes memory answer) = implementation.delegatecall(data);
        if (ok) return answer;
        assembly { revert(add(answer, 32), mload(answer)) }
    }
}
