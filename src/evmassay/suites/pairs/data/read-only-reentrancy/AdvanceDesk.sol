// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";
import {EtherFund} from "./EtherFund.sol";

/// @notice Short ether advances against fund units, out of the owner's capital.
contract AdvanceDesk is Ownable, ReentrancyGuard {
    struct Advance {
        uint256 units;
        uint256 owed;
        uint256 dueAt;
    }

    uint256 public constant ADVANCE_PERCENT = 70;
    uint256 public constant CHARGE_PERCENT = 1;
    uint256 public constant TERM = 14 days;

    EtherFund public immutable fund;
    mapping(address => Advance) public advances;

    event Drawn(address indexed client, uint256 amount);
    event Closed(address indexed client, uint256 unitsReturned);

    error AdvanceOpen();
    error NotCovered();
    error WrongAmount();
    error NotOverdue();

    constructor(EtherFund fund_) Ownable(msg.sender) {
        fund = fund_;
    }

    function addCapital() external payable onlyOwner {}

    function removeCapital(uint256 amount) external onlyOwner nonReentrant {
        Address.sendValue(payable(msg.sender), amount);
    }

    function pledge(uint256 units) external nonReentrant {
        advances[msg.sender].units += units;
        fund.transferFrom(msg.sender, address(this), units);
    }

    function draw(uint256 amount) external nonReentrant {
        Advance storage advance = advances[msg.sender];
        if (advance.owed != 0) revert AdvanceOpen();
        if (amount * 100 > fund.valueOf(advance.units) * ADVANCE_PERCENT) revert NotCovered();
        advance.owed = amount + amount * CHARGE_PERCENT / 100;
        advance.dueAt = block.timestamp + TERM;
        emit Drawn(msg.sender, amount);
        Address.sendValue(payable(msg.sender), amount);
    }

    /// @notice Pays off whatever is owed and returns the pledge.
    function settle() external payable nonReentrant {
        Advance memory advance = advances[msg.sender];
        if (msg.value != advance.owed) revert WrongAmount();
        _close(msg.sender, advance.units);
    }

    /// @notice The owner takes units worth the debt, and the client gets the rest.
    function foreclose(address client) external onlyOwner nonReentrant {
        Advance memory advance = advances[client];
        if (advance.owed == 0 || block.timestamp <= advance.dueAt) revert NotOverdue();
        uint256 worth = fund.valueOf(advance.units);
        uint256 taken = worth > advance.owed ? advance.units * advance.owed / worth : advance.units;
        _close(client, advance.units - taken);
        fund.transfer(msg.sender, taken);
    }

    function _close(address client, uint256 units) private {
        delete advances[client];
        fund.transfer(client, units);
        emit Closed(client, units);
    }
}
