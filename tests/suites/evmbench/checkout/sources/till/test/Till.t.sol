// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Till} from "../src/Till.sol";

contract TillTest {
    function test_paying_in() public {
        Till till = new Till();
        till.payIn{value: 1 ether}();
        require(till.creditOf(address(this)) == 1 ether);
    }
}
