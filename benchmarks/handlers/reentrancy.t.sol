// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {SessionEscrow} from "../SessionEscrow.sol";
import {Handler, Invariant} from "./Handler.sol";

contract Actions is Handler {
    SessionEscrow private it = new SessionEscrow();

    constructor() {
        target = address(it);
    }

    function setRate(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.setRate, (uint128(a % 1 ether))));
    }

    function topUp(uint256 who, uint256 a, uint256) external {
        pay(who, a % 100 ether, abi.encodeCall(it.topUp, ()));
    }

    function book(uint256 who, uint256 a, uint256 b) external {
        uint64 start = uint64(block.timestamp + 1 + b % 30 days);
        call(who, abi.encodeCall(it.book, (user(a), start, it.hourlyRate(user(a)))));
    }

    function cancel(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.cancel, (a % 4)));
    }

    function complete(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.complete, (a % 4)));
    }

    function cashOut(uint256 who, uint256, uint256) external {
        call(who, abi.encodeCall(it.cashOut, ()));
    }

    /// The ether covers every credit.
    function holds() external view override returns (bool) {
        return target.balance >= given + sum(it.credit);
    }

    function actions() public pure override returns (bytes4[] memory all) {
        all = new bytes4[](6);
        all[0] = this.setRate.selector;
        all[1] = this.topUp.selector;
        all[2] = this.book.selector;
        all[3] = this.cancel.selector;
        all[4] = this.complete.selector;
        all[5] = this.cashOut.selector;
    }
}

contract PairTest is Invariant {
    function make() internal override returns (Handler) {
        return new Actions();
    }
}
