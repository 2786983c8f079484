// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

$imports

contract $name is Harness {
$variables

    function setUp() public {
$setup
    }

    function test_ordinary_use() public {
$story
    }
$builders}
