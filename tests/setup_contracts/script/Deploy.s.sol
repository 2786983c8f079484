// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {Bank, Feed, Token} from "../src/Bank.sol";
import {MockFeed, MockToken, vm} from "../test/Support.sol";

contract Deploy {
    function run() external {
        vm.startBroadcast();
        Token token = Token(address(new MockToken()));
        vm.stopBroadcast();
        uint256 key = vm.envUint("PRIVATE_KEY");
        vm.startBroadcast(key);
        new Bank().initialise(vm.addr(key), token, Feed(address(new MockFeed())));
        vm.stopBroadcast();
    }
}
