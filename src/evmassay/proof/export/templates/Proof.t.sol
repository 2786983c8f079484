// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

$imports

$heading
contract $name is $base {
$variables

    /// The deployment, which the attack and the control both start from.
    function setUp() public {
$setup
    }

    function attack() internal {
$attack
    }

    /// $control_is
    function control() internal {
$control
    }

    /// After either story, the honest parties try to get what is theirs. Any of these may fail.
    function wayOut() internal {
$way_out
    }

    struct Readings {
$fields
    }

    function read() internal returns (Readings memory readings) {
$readings
    }

    /// $passes
    function $test() public {
$start
        control();
        wayOut();
        Readings memory inControl = read();

        vm.revertToState(deployed);
        attack();
        wayOut();
        Readings memory inAttack = read();

$logs

$assertions
    }

    /// Passes with or without the bug: a fix must keep honest use working.
    function test_control_runs() public {$before_control
        control();
        wayOut();$still_works
    }
$builders}
