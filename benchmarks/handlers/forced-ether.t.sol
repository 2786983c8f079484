// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {GoalSavings} from "../GoalSavings.sol";
import {Handler, Invariant} from "./Handler.sol";

contract Actions is Handler {
    GoalSavings private it = new GoalSavings();
    bool private stuck;

    constructor() {
        target = address(it);
    }

    function start(uint256 who, uint256 a, uint256 b) external {
        pay(who, b % 100 ether, abi.encodeCall(it.start, (uint64(a % 90 days), user(a))));
    }

    function addTo(uint256 who, uint256 a, uint256 b) external {
        pay(who, b % 100 ether, abi.encodeCall(it.addTo, (a % (it.potCount() + 1))));
    }

    function openEarly(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.openEarly, (a % (it.potCount() + 1))));
    }

    function empty(uint256 who, uint256 a, uint256) external {
        uint256 id = a % (it.potCount() + 1);
        (address saver,, uint64 opensAt,) = it.pots(id);
        try actors[who % 3].run(target, 0, abi.encodeCall(it.empty, (id))) {}
        catch {
            if (saver == user(who) && block.timestamp >= opensAt) stuck = true;
        }
    }

    /// A saver can always empty a pot that is open.
    function holds() external view override returns (bool) {
        return !stuck;
    }

    function actions() public pure override returns (bytes4[] memory all) {
        all = new bytes4[](4);
        all[0] = this.start.selector;
        all[1] = this.addTo.selector;
        all[2] = this.openEarly.selector;
        all[3] = this.empty.selector;
    }
}

contract PairTest is Invariant {
    function make() internal override returns (Handler) {
        return new Actions();
    }
}
