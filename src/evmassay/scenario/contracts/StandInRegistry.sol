// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface IImplementer {
    function canImplementInterfaceForAddress(bytes32 name, address account) external view returns (bytes32);
}

/// In place of the ERC-1820 registry, which ERC-777 tokens ask for hooks. An account speaks only for itself.
contract StandInRegistry {
    mapping(address => mapping(bytes32 => address)) private implementers;

    function setInterfaceImplementer(address account, bytes32 name, address implementer) external {
        require(account == msg.sender || account == address(0), "not the manager");
        if (implementer != msg.sender && implementer != address(0)) {
            bytes32 answer = IImplementer(implementer).canImplementInterfaceForAddress(name, msg.sender);
            require(answer == keccak256("ERC1820_ACCEPT_MAGIC"), "the implementer does not agree");
        }
        implementers[msg.sender][name] = implementer;
    }

    function getInterfaceImplementer(address account, bytes32 name) external view returns (address) {
        return implementers[account == address(0) ? msg.sender : account][name];
    }
}
