// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {Vault} from "../src/Vault.sol";

/// The least that forge's invariant fuzzer needs to keep calling the example. It sends no ether itself.
contract Handler {
    Vault private immutable vault = new Vault();

    constructor() payable {}

    function deposit(uint64 amount) external {
        vault.deposit{value: amount}();
    }

    function withdraw() external {
        vault.withdraw();
    }

    receive() external payable {}
}

contract VaultInvariant {
    Handler private handler;

    function setUp() public {
        handler = new Handler{value: 1e27}();
    }

    function targetContracts() public view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(handler);
    }

    function invariant_nothing() public pure {}
}
