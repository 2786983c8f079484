// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {BountyBoard} from "../BountyBoard.sol";
import {Handler, Invariant} from "./Handler.sol";

contract Actions is Handler {
    BountyBoard private it = new BountyBoard();

    constructor() {
        target = address(it);
    }

    function fund(uint256 who, uint256 a, uint256 b) external {
        pay(who, b % 100 ether, abi.encodeCall(it.fund, (a % 2)));
    }

    function assign(uint256 who, uint256 a, uint256 b) external {
        call(who, abi.encodeCall(it.assign, (a % 2, user(b))));
    }

    function award(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.award, (a % 2)));
    }

    function retract(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.retract, (a % 2)));
    }

    function batch(uint256 who, uint256 a, uint256 b) external {
        bytes4[3] memory offered = [it.fund.selector, it.award.selector, it.retract.selector];
        bytes[] memory calls = new bytes[](1 + a % 3);
        for (uint256 i; i < calls.length; ++i) {
            calls[i] = abi.encodeWithSelector(offered[(a >> 8 * i + 8) % 3], (a >> 8 * i + 12) % 2);
        }
        pay(who, b % 100 ether, abi.encodeCall(it.batch, (calls)));
    }

    /// The ether covers every reward.
    function holds() external view override returns (bool) {
        uint256 owed;
        for (uint256 i; i < 6; ++i) {
            (,,, uint256 reward) = it.bounties(keccak256(abi.encode(user(i), i % 2)));
            owed += reward;
        }
        return target.balance >= given + owed;
    }

    function actions() public pure override returns (bytes4[] memory all) {
        all = new bytes4[](5);
        all[0] = this.fund.selector;
        all[1] = this.assign.selector;
        all[2] = this.award.selector;
        all[3] = this.retract.selector;
        all[4] = this.batch.selector;
    }
}

contract PairTest is Invariant {
    function make() internal override returns (Handler) {
        return new Actions();
    }
}
