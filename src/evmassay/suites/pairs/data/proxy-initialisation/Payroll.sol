// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Initializable} from "@openzeppelin/contracts/proxy/utils/Initializable.sol";
import {UUPSUpgradeable} from "@openzeppelin/contracts/proxy/utils/UUPSUpgradeable.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";

/// @dev One company's payroll. Lives behind an ERC-1967 proxy, which the employer may upgrade.
contract Payroll is Initializable, UUPSUpgradeable {
    uint256 public constant SHORTEST_CYCLE = 5 days;

    address public employer;
    uint64 public cycle;
    uint256 public totalPayable;
    mapping(address => uint256) public salary;
    mapping(address => uint256) public lastPaidAt;
    mapping(address => uint256) public payableTo;

    event SalarySet(address indexed employee, uint256 amount);
    event PayslipIssued(address indexed employee, uint256 amount);

    error Payroll__NotEmployer();
    error Payroll__InvalidSettings();
    error Payroll__NothingDue();
    error Payroll__Underfunded();

    modifier onlyEmployer() {
        if (msg.sender != employer) revert Payroll__NotEmployer();
        _;
    }

    constructor() {
        _disableInitializers();
    }

    function initialize(address employer_, uint64 cycle_) external reinitializer(_getInitializedVersion() + 1) {
        if (employer_ == address(0) || cycle_ < SHORTEST_CYCLE) revert Payroll__InvalidSettings();
        employer = employer_;
        cycle = cycle_;
    }

    function unallocated() public view returns (uint256) {
        return address(this).balance - totalPayable;
    }

    function topUp() external payable onlyEmployer {}

    function drawDown(uint256 amount) external onlyEmployer {
        if (amount > unallocated()) revert Payroll__Underfunded();
        Address.sendValue(payable(msg.sender), amount);
    }

    function setSalary(address employee, uint256 amount) external onlyEmployer {
        if (salary[employee] == 0) lastPaidAt[employee] = block.timestamp;
        salary[employee] = amount;
        emit SalarySet(employee, amount);
    }

    function issuePayslip(address employee) external {
        uint256 amount = salary[employee];
        if (amount == 0 || block.timestamp < lastPaidAt[employee] + cycle) revert Payroll__NothingDue();
        if (amount > unallocated()) revert Payroll__Underfunded();
        lastPaidAt[employee] += cycle;
        payableTo[employee] += amount;
        totalPayable += amount;
        emit PayslipIssued(employee, amount);
    }

    function collect() external {
        uint256 amount = payableTo[msg.sender];
        if (amount == 0) revert Payroll__NothingDue();
        payableTo[msg.sender] = 0;
        totalPayable -= amount;
        Address.sendValue(payable(msg.sender), amount);
    }

    function _authorizeUpgrade(address) internal override onlyEmployer {}
}
