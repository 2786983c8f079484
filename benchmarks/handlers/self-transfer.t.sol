// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {TenureToken} from "../TenureToken.sol";
import {Handler, Invariant} from "./Handler.sol";

contract Actions is Handler {
    TenureToken private it = new TenureToken();

    constructor() {
        target = address(it);
    }

    function wrap(uint256 who, uint256 a, uint256) external {
        pay(who, a % 100 ether, abi.encodeCall(it.wrap, ()));
    }

    function unwrap(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.unwrap, (amountOf(a, it.balanceOf(user(who)), target.balance))));
    }

    function approve(uint256 who, uint256 a, uint256 b) external {
        call(who, abi.encodeCall(it.approve, (user(a), b)));
    }

    function transfer(uint256 who, uint256 a, uint256 b) external {
        uint256 amount = amountOf(b, it.balanceOf(user(who)), target.balance);
        call(who, abi.encodeCall(it.transfer, (user(a), amount)));
    }

    function transferFrom(uint256 who, uint256 a, uint256 b) external {
        uint256 amount = amountOf(b, it.balanceOf(user(a)), target.balance);
        call(who, abi.encodeCall(it.transferFrom, (user(a), user(who), amount)));
    }

    /// The balances add up to the supply.
    function holds() external view override returns (bool) {
        return sum(it.balanceOf) == it.totalSupply();
    }

    function actions() public pure override returns (bytes4[] memory all) {
        all = new bytes4[](5);
        all[0] = this.wrap.selector;
        all[1] = this.unwrap.selector;
        all[2] = this.approve.selector;
        all[3] = this.transfer.selector;
        all[4] = this.transferFrom.selector;
    }
}

contract PairTest is Invariant {
    function make() internal override returns (Handler) {
        return new Actions();
    }
}
