// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {ComputeCredits} from "../ComputeCredits.sol";
import {Handler, Invariant} from "./Handler.sol";

contract Actions is Handler {
    ComputeCredits private it = new ComputeCredits();

    constructor() {
        target = address(it);
        it.setOperator(user(0), true);
    }

    function purchase(uint256 who, uint256 a, uint256) external {
        pay(who, a % 100 * it.HOUR_PRICE(), abi.encodeCall(it.purchase, (a % 100)));
    }

    function orderJob(uint256 who, uint256 a, uint256 b) external {
        call(who, abi.encodeCall(it.orderJob, (user(a), bytes32(a), b % (it.hoursOf(user(who)) + 1))));
    }

    function gift(uint256 who, uint256 a, uint256 b) external {
        call(who, abi.encodeCall(it.gift, (user(a), b % (it.hoursOf(user(who)) + 1))));
    }

    function refund(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.refund, (amountOf(a, it.worthOf(user(who)), target.balance))));
    }

    /// The ether covers every hour.
    function holds() external view override returns (bool) {
        return target.balance >= given + sum(it.worthOf);
    }

    function actions() public pure override returns (bytes4[] memory all) {
        all = new bytes4[](4);
        all[0] = this.purchase.selector;
        all[1] = this.orderJob.selector;
        all[2] = this.gift.selector;
        all[3] = this.refund.selector;
    }
}

contract PairTest is Invariant {
    function make() internal override returns (Handler) {
        return new Actions();
    }
}
