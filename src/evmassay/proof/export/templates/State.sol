// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface StateVm {
    function deal(address account, uint256 amount) external;
    function etch(address account, bytes calldata code) external;
    function setNonceUnsafe(address account, uint64 nonce) external;
    function store(address account, bytes32 slot, bytes32 value) external;
}

/// The accounts that exist before the story starts. This is the only place that writes code or storage.
library State {
    StateVm private constant vm = StateVm(address(uint160(uint256(keccak256("hevm cheat code")))));

    function load() internal {
$accounts
    }

    /// `slots` holds each slot, followed by its value.
    function place(address account, uint256 balance, uint64 nonce, bytes memory code, bytes memory slots) private {
        vm.deal(account, balance);
        vm.etch(account, code);
        vm.setNonceUnsafe(account, nonce);
        for (uint256 offset; offset < slots.length; offset += 64) {
            bytes32 slot;
            bytes32 value;
            assembly {
                slot := mload(add(slots, add(offset, 32)))
                value := mload(add(slots, add(offset, 64)))
            }
            vm.store(account, slot, value);
        }
    }
}
