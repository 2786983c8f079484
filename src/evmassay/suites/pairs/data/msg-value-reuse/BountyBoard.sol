// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Batchable} from "./Batchable.sol";

/// @notice Ether bounties on tasks. A sponsor awards hers, or takes it back if nobody is assigned.
contract BountyBoard is Batchable {
    struct Bounty {
        address sponsor;
        address assignee;
        uint64 reservedUntil;
        uint256 reward;
    }

    uint64 public constant RESERVATION = 21 days;

    mapping(bytes32 => Bounty) public bounties;

    event Funded(bytes32 indexed key, address indexed sponsor, uint256 task, uint256 reward);
    event Assigned(bytes32 indexed key, address indexed assignee);
    event PaidOut(bytes32 indexed key, address indexed to, uint256 amount);

    error NoReward();
    error NoAssignee();
    error Reserved();
    error PaymentFailed();

    function keyOf(address sponsor, uint256 task) public pure returns (bytes32) {
        return keccak256(abi.encode(sponsor, task));
    }

    /// @notice Opens a bounty on a task, or raises it.
    function fund(uint256 task) external payable {
        if (msg.value == 0) revert NoReward();
        bytes32 key = keyOf(msg.sender, task);
        bounties[key].sponsor = msg.sender;
        bounties[key].reward += msg.value;
        emit Funded(key, msg.sender, task, bounties[key].reward);
    }

    function assign(uint256 task, address assignee) external {
        bytes32 key = keyOf(msg.sender, task);
        Bounty storage bounty = bounties[key];
        if (bounty.reward == 0) revert NoReward();
        if (block.timestamp < bounty.reservedUntil) revert Reserved();
        bounty.assignee = assignee;
        bounty.reservedUntil = uint64(block.timestamp) + RESERVATION;
        emit Assigned(key, assignee);
    }

    function award(uint256 task) external {
        bytes32 key = keyOf(msg.sender, task);
        if (bounties[key].assignee == address(0)) revert NoAssignee();
        _payOut(key, bounties[key].assignee);
    }

    function retract(uint256 task) external {
        bytes32 key = keyOf(msg.sender, task);
        if (block.timestamp < bounties[key].reservedUntil) revert Reserved();
        _payOut(key, msg.sender);
    }

    function _payOut(bytes32 key, address to) private {
        uint256 amount = bounties[key].reward;
        if (amount == 0) revert NoReward();
        delete bounties[key];
        emit PaidOut(key, to, amount);
        (bool ok,) = to.call{value: amount}("");
        if (!ok) revert PaymentFailed();
    }
}
