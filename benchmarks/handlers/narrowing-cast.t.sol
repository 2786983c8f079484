// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {IERC20, VotingLocker} from "../VotingLocker.sol";
import {Handler, Invariant} from "./Handler.sol";

contract Actions is Handler {
    VotingLocker private it = new VotingLocker(IERC20(address(token)));

    constructor() {
        target = address(it);
        fundUsers(1e30);
    }

    function lock(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.lock, (a % 2 ** 96)));
    }

    function unlock(uint256 who, uint256 a, uint256) external {
        (uint96 locked,) = it.positions(user(who));
        call(who, abi.encodeCall(it.unlock, (amountOf(a, locked, token.balanceOf(target)))));
    }

    function delegateTo(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.delegateTo, (user(a))));
    }

    /// The tokens cover every position.
    function holds() external view override returns (bool) {
        return token.balanceOf(target) >= given + sum(it.weightOf);
    }

    function actions() public pure override returns (bytes4[] memory all) {
        all = new bytes4[](3);
        all[0] = this.lock.selector;
        all[1] = this.unlock.selector;
        all[2] = this.delegateTo.selector;
    }
}

contract PairTest is Invariant {
    function make() internal override returns (Handler) {
        return new Actions();
    }
}
