// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {MockFeed, vm} from "./Support.sol";

interface ILocker {
    function deposit() external payable;
    function withdraw() external;
    function abandon() external;
    function setBar(uint256 to) external;
    function salvage(address user) external;
    function recover(address user, string calldata word) external;
    function poke() external;
}

/// It never imports the contract, and each test deploys its own.
contract LockerTest {
    address constant ALICE = address(0xA11CE);
    address constant BOB = address(0xB0B);
    MockFeed feed = new MockFeed();

    function entered() internal returns (ILocker locker) {
        bytes memory code = bytes.concat(vm.getCode("Locker.sol:Locker"), abi.encode(feed, keccak256("open sesame")));
        assembly {
            locker := create(0, add(code, 32), mload(code))
        }
        vm.deal(ALICE, 5 ether);
        vm.prank(ALICE);
        locker.deposit{value: 5 ether}();
    }

    function test_withdraw() public {
        ILocker locker = entered();
        vm.prank(ALICE);
        locker.withdraw();
    }

    function test_recover() public {
        ILocker locker = entered();
        vm.prank(ALICE);
        locker.recover(ALICE, "open sesame");
    }

    function test_abandon() public {
        entered().abandon();
    }

    function test_no_bar() public {
        entered().setBar(0);
    }

    function test_crash() public {
        ILocker locker = entered();
        feed.setPrice(0);
        vm.prank(ALICE);
        locker.salvage(ALICE);
    }

    function test_poke() public {
        ILocker locker = entered();
        vm.prank(BOB);
        locker.poke();
    }
}
