// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface RecordingVm {
    /// The first fields of Foundry's `AccountAccess`.
    struct Access {
        uint256[2] chain;
        uint8 kind;
        address account;
        address accessor;
        bool initialized;
        uint256[2] balances;
        bytes deployedCode;
        uint256 value;
        bytes data;
        bool reverted;
    }

    function etch(address account, bytes calldata code) external;
    function startStateDiffRecording() external;
    function stopAndReturnStateDiff() external returns (Access[] memory);
}

/// Since Cancun a contract that self-destructs keeps its code. This removes it, as earlier forks did.
library Destructions {
    RecordingVm private constant vm = RecordingVm(address(uint160(uint256(keccak256("hevm cheat code")))));
    uint8 private constant SELF_DESTRUCT = 5;

    function watch() internal {
        vm.startStateDiffRecording();
    }

    function carryOut() internal {
        RecordingVm.Access[] memory accesses = vm.stopAndReturnStateDiff();
        for (uint256 i; i < accesses.length; i++) {
            if (accesses[i].kind == SELF_DESTRUCT && !accesses[i].reverted) vm.etch(accesses[i].accessor, "");
        }
    }
}
