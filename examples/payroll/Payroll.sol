// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.4.24;

import "./Roster.sol";

/// Holds a company's wage fund. The roster's manager decides who is paid.
contract Payroll {
    Roster public roster;

    event Paid(address indexed employee, uint256 amount);

    constructor(Roster companyRoster) public payable {
        roster = companyRoster;
    }

    function pay(address employee, uint256 amount) external {
        require(msg.sender == roster.manager(), "only the manager");
        employee.transfer(amount);
        emit Paid(employee, amount);
    }
}
