// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {Market} from "../src/Market.sol";
import {BareToken, MockFeed, deal, vm} from "./Support.sol";

contract MarketHarness is Market {
    function forgeFees(address token, uint256 amount) external {
        fees[token] = amount;
    }
}

contract MarketTest {
    MarketHarness market = new MarketHarness();
    BareToken usd = new BareToken();
    MockFeed unused = new MockFeed();
    Market.Key key = Market.Key(address(usd), 918_273_645);

    function setUp() public {
        market.list(key);
    }

    function enter(address user, uint256 amount) internal returns (bytes32) {
        deal(usd, user, amount);
        vm.prank(user);
        usd.approve(address(market), amount);
        vm.prank(user);
        return market.deposit(key, amount, block.timestamp + 10);
    }

    function testFuzz_in_and_out(uint96 amount) public {
        vm.assume(amount > 1e6);
        bytes32 id = enter(address(0xA11CE), amount);
        vm.warp(block.timestamp + 3 days);
        vm.expectRevert();
        market.withdraw(id);
        vm.prank(address(0xA11CE));
        market.withdraw(id);
    }

    function test_fees() public {
        market.setFeeRecipient(address(0xFEE5));
        enter(address(0xA11CE), 2_000);
        market.forgeFees(address(0), 1);
        market.collectFees(address(usd), address(0xFEE5));
    }

    function test_signature() public {
        bytes32 id = enter(vm.addr(0x5161), 40e18);
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(0x5161, keccak256(abi.encode("withdraw", id)));
        market.withdrawBySignature(id, v, r, s);
    }

    function test_wrong() public {
        market.setFeeRecipient(address(this));
        revert("wrong");
    }

    function test_fork() public {
        vm.createSelectFork("mainnet");
    }

    function test_ffi() public {
        string[] memory argv = new string[](1);
        argv[0] = "true";
        vm.ffi(argv);
    }

    function test_reads_a_file() public {
        require(keccak256(bytes(vm.readFile("data/public.txt"))) == keccak256("rate"));
    }

    function test_reads_a_private_file() public {
        vm.readFile("data/private.txt");
    }

    function test_reads_a_dotfile() public {
        vm.readFile(".env");
    }

    function test_reads_through_a_link() public {
        vm.readFile("data/link.txt");
    }
}
