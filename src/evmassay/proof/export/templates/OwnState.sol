// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {Bytecode} from "./Bytecode.sol";

interface StateVm {
    function clearMockedCalls() external;
    function deal(address account, uint256 amount) external;
    function etch(address account, bytes calldata code) external;
    function setNonceUnsafe(address account, uint64 nonce) external;
    function stopPrank() external;
    function store(address account, bytes32 slot, bytes32 value) external;
}

StateVm constant cheats = StateVm(address(uint160(uint256(keccak256("hevm cheat code")))));

/// Runs the set-up of $contract as the audit did, so that its contracts come to the same addresses.
library State {
    function load() internal {
        address sender = $sender;
        cheats.etch(sender, type(Sender).runtimeCode);
        Sender(sender).play(Bytecode.setUpCode());
        cheats.stopPrank();
        cheats.clearMockedCalls();$folded
    }
}

contract Sender {
    address private constant TEST = $test;
    address private constant CODE_OF_TEST = $kept;

    function play(bytes calldata creation) external {
        cheats.etch(address(this), "");
        cheats.deal(TEST, type(uint96).max);
        cheats.setNonceUnsafe(TEST, 1);
        cheats.etch(TEST, creation);
        (bool constructed, bytes memory code) = TEST.call("");
        cheats.etch(TEST, code);
        (bool ok, bytes memory output) = TEST.call(abi.encodeWithSignature("setUp()"));
        // A test with no `setUp()` reverts with nothing.
        require(constructed && (ok || output.length == 0), "the set-up of $contract fails");
        cheats.etch(CODE_OF_TEST, code);
        cheats.etch(TEST, "");
    }
}
