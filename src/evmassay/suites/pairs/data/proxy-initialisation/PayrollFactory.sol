// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {ERC1967Proxy} from "@openzeppelin/contracts/proxy/ERC1967/ERC1967Proxy.sol";
import {Payroll} from "./Payroll.sol";

/// @dev Creates and configures a company's payroll in one transaction.
contract PayrollFactory {
    address public immutable logic;
    mapping(address => address[]) public payrollsOf;

    event PayrollCreated(address indexed employer, address payroll);

    constructor() {
        logic = address(new Payroll());
    }

    function createPayroll(uint64 cycle) external returns (address payroll) {
        payroll = address(new ERC1967Proxy(logic, abi.encodeCall(Payroll.initialize, (msg.sender, cycle))));
        payrollsOf[msg.sender].push(payroll);
        emit PayrollCreated(msg.sender, payroll);
    }
}
