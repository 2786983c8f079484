// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Endpoint, Transfer, Transfers} from "./Transfers.sol";

/// The sending end. It records a digest of each transfer, for the destination to read.
contract Outbox is Endpoint {
    uint64 public nextSequence;
    mapping(uint64 => bytes32) public digests;

    event Dispatched(uint64 indexed sequence, uint32 destination, address recipient, uint256 amount);

    constructor(uint32 domain_) Endpoint(domain_) {}

    function dispatch(uint32 destination, address recipient) external payable returns (uint64 sequence) {
        require(msg.value > 0 && recipient != address(0), "Outbox/empty");
        require(destination != domain, "Outbox/same-domain");
        sequence = nextSequence++;
        digests[sequence] = Transfers.digest(Transfer(domain, destination, sequence, recipient, msg.value));
        emit Dispatched(sequence, destination, recipient, msg.value);
    }
}
