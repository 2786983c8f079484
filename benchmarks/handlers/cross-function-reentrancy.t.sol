// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Preorders} from "../Preorders.sol";
import {Handler, Invariant} from "./Handler.sol";

contract Actions is Handler {
    Preorders private it = new Preorders(0.05 ether);

    constructor() {
        target = address(it);
    }

    function order(uint256 who, uint256 a, uint256) external {
        pay(who, a % 100 * 0.05 ether, abi.encodeCall(it.order, (a % 100)));
    }

    function cancel(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.cancel, (amountOf(a, it.unitsOf(user(who)), it.unitsOrdered()))));
    }

    function gift(uint256 who, uint256 a, uint256 b) external {
        call(who, abi.encodeCall(it.gift, (user(a), amountOf(b, it.unitsOf(user(who)), it.unitsOrdered()))));
    }

    function scheduleProduction(uint256 who, uint256, uint256) external {
        call(who, abi.encodeCall(it.scheduleProduction, ()));
    }

    function startProduction(uint256 who, uint256, uint256) external {
        call(who, abi.encodeCall(it.startProduction, ()));
    }

    /// No more units are held than were ordered.
    function holds() external view override returns (bool) {
        return sum(it.unitsOf) <= it.unitsOrdered();
    }

    function actions() public pure override returns (bytes4[] memory all) {
        all = new bytes4[](5);
        all[0] = this.order.selector;
        all[1] = this.cancel.selector;
        all[2] = this.gift.selector;
        all[3] = this.scheduleProduction.selector;
        all[4] = this.startProduction.selector;
    }
}

contract PairTest is Invariant {
    function make() internal override returns (Handler) {
        return new Actions();
    }
}
