// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";

/// @notice Pooled ether. The manager pays income in, which raises the value of every unit.
contract EtherFund is ERC20, ReentrancyGuard {
    uint256 private constant VIRTUAL_AMOUNT = 1e9;

    address public immutable manager = msg.sender;
    uint256 public netAssets;

    error OnlyManager();
    error BelowMinimum();

    constructor() ERC20("Ether Fund Unit", "EFU") {}

    function valueOf(uint256 units) public view returns (uint256) {
        return units * (netAssets + VIRTUAL_AMOUNT) / (totalSupply() + VIRTUAL_AMOUNT);
    }

    function subscribe(uint256 minUnits) external payable nonReentrant returns (uint256 units) {
        units = msg.value * (totalSupply() + VIRTUAL_AMOUNT) / (netAssets + VIRTUAL_AMOUNT);
        if (units == 0 || units < minUnits) revert BelowMinimum();
        netAssets += msg.value;
        _mint(msg.sender, units);
    }

    function redeem(uint256 units) external nonReentrant returns (uint256 proceeds) {
        proceeds = valueOf(units);
        _burn(msg.sender, units);
        Address.sendValue(payable(msg.sender), proceeds);
        netAssets -= proceeds;
    }

    function payIncome() external payable nonReentrant {
        if (msg.sender != manager) revert OnlyManager();
        netAssets += msg.value;
    }
}
