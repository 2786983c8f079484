// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

struct Transfer {
    uint32 origin;
    uint32 destination;
    uint64 sequence;
    address recipient;
    uint256 amount;
}

library Transfers {
    function digest(Transfer memory t) internal pure returns (bytes32) {
        return keccak256(abi.encode(t.origin, t.destination, t.sequence, t.recipient, t.amount));
    }
}

/// Each end of the bridge holds a float, which the operator rebalances between domains.
abstract contract Endpoint {
    address public immutable operator = msg.sender;
    uint32 public immutable domain;

    modifier onlyOperator() {
        require(msg.sender == operator, "Endpoint/not-operator");
        _;
    }

    constructor(uint32 domain_) {
        domain = domain_;
    }

    function addFloat() external payable onlyOperator {}

    function removeFloat(uint256 amount) external onlyOperator {
        (bool success,) = operator.call{value: amount}("");
        require(success, "Endpoint/send-failed");
    }
}
