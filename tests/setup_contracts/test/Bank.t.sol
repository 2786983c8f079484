// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {Bank, Feed, Token} from "../src/Bank.sol";
import {MockFeed, MockToken, Proxy, cloneOf, vm} from "./Support.sol";

abstract contract Base {
    Bank internal savings;
    MockToken public usd = new MockToken();
    MockFeed internal oracle = new MockFeed();

    function open(address at, address owner) internal {
        savings = Bank(at);
        savings.initialise(owner, Token(address(usd)), Feed(address(oracle)));
    }
}

contract BankTest is Base {
    function setUp() public {
        vm.warp(1_700_000_000);
        open(address(new Proxy(address(new Bank()))), address(this));
        address carol = vm.addr(0xCA401);
        vm.label(carol, "Carol");
        usd.mint(carol, 50e18);
        vm.prank(carol);
        usd.approve(address(savings), 50e18);
        vm.prank(carol);
        savings.deposit(50e18);
    }

    function invariant_seats() public view {
        vm.assertLe(savings.seats(), 4, "overbooked");
    }

    function invariant_solvent() public view {
        vm.assertGe(usd.balanceOf(address(savings)), savings.total());
    }

    function echidna_owner() public view returns (bool) {
        return savings.owner() == address(this);
    }

    function property_never() public pure returns (bool) {
        return false;
    }

    function invariant_unchanged() public view {
        vm.assertEq(savings.total(), 50e18);
    }

    function invariant_cheats_later() public {
        if (savings.seats() == 1) vm.warp(1);
    }
}

contract Handler {
    Bank private immutable bank;
    uint256 public booked;

    constructor(Bank target) {
        bank = target;
    }

    function take() external {
        bank.book(1);
        booked++;
    }
}

contract HandledTest is Base {
    Handler internal handler;

    function setUp() public {
        open(cloneOf(address(new Bank())), vm.addr(0xB055));
        handler = new Handler(savings);
        vm.mockCall(address(oracle), abi.encodeCall(oracle.price, ()), abi.encode(5));
        vm.roll(18_000_000);
    }

    function targetContracts() public view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(handler);
    }

    function invariant_ghost() public view {
        vm.assertEq(savings.seats(), handler.booked());
    }

    function invariant_late_ghost() public view {
        if (savings.seats() > 0) vm.assertEq(savings.seats(), handler.booked());
    }

    function invariant_seats() public view {
        require(savings.seats() <= 4);
    }

    function invariant_no_gifts() public view {
        vm.assertEq(usd.balanceOf(address(savings)), savings.total());
    }
}
