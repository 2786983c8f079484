// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Endpoint, Transfer, Transfers} from "./Transfers.sol";

/// The outbox as this domain sees it: on a rollup, through the reader of finalised parent state.
interface IOutboxState {
    function digests(uint64 sequence) external view returns (bytes32);
}

/// The receiving end. Anyone may deliver a transfer that the outbox has recorded.
contract Inbox is Endpoint {
    enum Status {
        Pending,
        Bounced,
        Delivered
    }

    uint256 public constant DELIVERY_GAS = 60_000;

    IOutboxState public immutable origin;
    mapping(bytes32 => Status) public statusOf;

    event Delivery(bytes32 indexed id, address payee);
    event Bounce(bytes32 indexed id);

    constructor(uint32 domain_, IOutboxState origin_) Endpoint(domain_) {
        origin = origin_;
    }

    function deliver(Transfer calldata t) external {
        bytes32 id = Transfers.digest(t);
        require(t.destination == domain, "Inbox/wrong-domain");
        require(origin.digests(t.sequence) == id, "Inbox/not-dispatched");
        require(statusOf[id] == Status.Pending, "Inbox/not-pending");
        require(address(this).balance >= t.amount, "Inbox/float-too-low");
        statusOf[id] = Status.Delivered;
        (bool success,) = t.recipient.call{value: t.amount, gas: DELIVERY_GAS}("");
        if (success) {
            emit Delivery(id, t.recipient);
        } else {
            statusOf[id] = Status.Bounced;
            emit Bounce(id);
        }
    }

    /// Tries a bounced transfer again with all the gas. Its recipient may name another payee.
    function redeliver(Transfer calldata t, address payee) external {
        bytes32 id = Transfers.digest(t);
        require(statusOf[id] == Status.Bounced, "Inbox/not-bounced");
        require(payee == t.recipient || msg.sender == t.recipient, "Inbox/not-recipient");
        (bool success,) = payee.call{value: t.amount}("");
        require(success, "Inbox/send-failed");
        emit Delivery(id, payee);
    }
}
