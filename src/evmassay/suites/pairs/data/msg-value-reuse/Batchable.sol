// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// @notice Lets a wallet make several calls to this contract in one transaction.
abstract contract Batchable {
    uint256 public constant MAX_BATCH = 16;

    error BadBatchLength();

    function batch(bytes[] calldata calls) external payable returns (bytes[] memory results) {
        if (calls.length == 0 || calls.length > MAX_BATCH) revert BadBatchLength();
        results = new bytes[](calls.length);
        for (uint256 i; i < calls.length; ++i) {
            (bool ok, bytes memory result) = address(this).delegatecall(calls[i]);
            if (!ok) {
                assembly {
                    revert(add(result, 0x20), mload(result))
                }
            }
            results[i] = result;
        }
    }
}
