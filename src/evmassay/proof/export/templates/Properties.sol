// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {Harness} from "./Harness.sol";

interface EtchVm {
    function etch(address account, bytes calldata code) external;
}

/// Reads the properties of $contract. Its address has code only for that long, so nobody can call it.
abstract contract Properties is Harness {
    address private constant TEST = $test;
    address private constant CODE_OF_TEST = $kept;

    function broken(string memory property) internal returns (bool) {
        EtchVm(address(vm)).etch(TEST, CODE_OF_TEST.code);
        (, bytes memory outcome) = address(this).call(abi.encodeCall(this.checkAndUndo, (property)));
        EtchVm(address(vm)).etch(TEST, "");
        return abi.decode(outcome, (bool));
    }

    function checkAndUndo(string calldata property) external {
        (bool ok, bytes memory output) = TEST.call(abi.encodeWithSignature(property));
        bool fails = !ok || (output.length > 0 && bytes32(output) == 0);
        // The assertions of ds-test set a flag, and do not revert.
        (ok, output) = TEST.call(abi.encodeWithSignature("failed()"));
        fails = fails || (ok && bytes32(output) != 0);
        assembly {
            mstore(0, fails)
            revert(0, 32)
        }
    }
}
