// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Officers} from "./Officers.sol";

/// The company's current account. Each invoice is paid once.
contract AccountsPayable {
    uint256 public constant LARGEST_BATCH = 25;

    Officers public immutable officers;
    mapping(bytes32 => uint256) public paidAt;

    event Received(address indexed payer, uint256 amount);
    event InvoicePaid(bytes32 indexed invoice, address indexed supplier, uint256 amount);

    modifier onlySpender() {
        require(officers.maySpend(tx.origin), "may not spend");
        _;
    }

    constructor(Officers officers_) payable {
        officers = officers_;
    }

    receive() external payable {
        emit Received(msg.sender, msg.value);
    }

    function payInvoice(bytes32 invoice, address supplier, uint256 amount) external onlySpender {
        _pay(invoice, supplier, amount);
    }

    function payBatch(bytes32[] calldata invoices, address[] calldata suppliers, uint256[] calldata amounts)
        external
        onlySpender
    {
        require(invoices.length <= LARGEST_BATCH, "batch too large");
        require(invoices.length == suppliers.length && invoices.length == amounts.length, "lengths differ");
        for (uint256 i; i < invoices.length; i++) {
            _pay(invoices[i], suppliers[i], amounts[i]);
        }
    }

    function _pay(bytes32 invoice, address supplier, uint256 amount) private {
        require(paidAt[invoice] == 0, "already paid");
        require(supplier != address(0), "no supplier");
        paidAt[invoice] = block.timestamp;
        emit InvoicePaid(invoice, supplier, amount);
        (bool sent,) = supplier.call{value: amount}("");
        require(sent, "payment failed");
    }
}
