// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {Bank} from "../src/Bank.sol";
import {Base} from "./Bank.t.sol";
import {vm} from "./Support.sol";

contract Beacon {
    address public implementation = address(new Bank());
}

contract BeaconProxy {
    Beacon private immutable beacon = new Beacon();

    constructor() {
        bytes32 slot = bytes32(uint256(keccak256("eip1967.proxy.beacon")) - 1);
        Beacon stored = beacon;
        assembly { sstore(slot, stored) }
    }

    fallback(bytes calldata data) external returns (bytes memory) {
        (bool ok, bytes memory output) = beacon.implementation().delegatecall(data);
        require(ok);
        return output;
    }
}

contract SelectorsTest is Base {
    struct FuzzSelector {
        address addr;
        bytes4[] selectors;
    }

    /// As in ds-test.
    bool public failed;

    function setUp() public {
        open(address(new BeaconProxy()), address(0xAD314));
    }

    function targetSelectors() public view returns (FuzzSelector[] memory targets) {
        targets = new FuzzSelector[](2);
        for (uint256 i; i < 2; i++) {
            targets[i] = FuzzSelector(address(savings), new bytes4[](1));
            targets[i].selectors[0] = i == 0 ? Bank.deposit.selector : Bank.book.selector;
        }
    }

    function invariant_flagged() public {
        failed = savings.seats() > 4;
    }

    function invariant_endless_later() public view {
        while (savings.seats() == 1) {}
    }
}

contract WrappersTest is Base {
    uint256 private booked;

    constructor() {
        open(address(new Bank()), address(this));
    }

    function take() external {
        savings.book(1);
        booked++;
    }

    function echidna_counted() public view returns (bool) {
        return savings.seats() == booked;
    }
}

contract EmptyTest {
    function setUp() public {
        vm.warp(5);
    }
}
