// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {RelayedAccounts} from "../RelayedAccounts.sol";
import {Handler, Invariant} from "./Handler.sol";

contract Actions is Handler {
    RelayedAccounts private it = new RelayedAccounts();
    bool private forged;

    constructor() {
        target = address(it);
    }

    function addFunds(uint256 who, uint256 a, uint256) external {
        pay(who, a % 100 ether, abi.encodeCall(it.addFunds, ()));
    }

    function setSessionKey(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.setSessionKey, (user(a))));
    }

    function payTo(uint256 who, uint256 a, uint256 b) external {
        call(who, abi.encodeCall(it.pay, (user(a), amountOf(b, it.funds(user(who)), target.balance))));
    }

    function relay(uint256 who, uint256 a, uint256 b) external {
        uint256 amount = b % (it.funds(user(a)) + 1);
        bytes memory head = abi.encode(user(a), user(who), amount, block.timestamp);
        call(who, abi.encodePacked(it.relay.selector, head, abi.encode(uint8(a >> 8), a, b)));
        if (amount > 0) forged = true;
    }

    /// Nobody signs, so no relayed payment moves anything.
    function holds() external view override returns (bool) {
        return !forged;
    }

    function actions() public pure override returns (bytes4[] memory all) {
        all = new bytes4[](4);
        all[0] = this.addFunds.selector;
        all[1] = this.setSessionKey.selector;
        all[2] = this.payTo.selector;
        all[3] = this.relay.selector;
    }
}

contract PairTest is Invariant {
    function make() internal override returns (Handler) {
        return new Actions();
    }
}
