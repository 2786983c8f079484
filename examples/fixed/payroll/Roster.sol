// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.4.24;

/// Says who manages a company, and who will next.
contract Roster {
    address public manager = msg.sender;
    address public successor;

    function nominate(address next) external {
        require(msg.sender == manager, "only the manager");
        successor = next;
    }

    function takeOffice() external {
        require(msg.sender == successor, "not the successor");
        manager = msg.sender;
        successor = address(0);
    }
}
