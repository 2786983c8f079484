// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {GrantTreasury} from "../GrantTreasury.sol";
import {Handler, Invariant} from "./Handler.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

contract Actions is Handler {
    GrantTreasury private it = new GrantTreasury(IERC20(address(token)));

    constructor() {
        target = address(it);
        token.mint(target, 50_000e18);
    }

    function fund(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.fund, (a % 1e24)));
    }

    function defund(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.defund, (a % (it.uncommitted() + 1))));
    }

    function appointSteward(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.appointSteward, (user(a))));
    }

    function award(uint256 who, uint256 a, uint256 b) external {
        call(who, abi.encodeCall(it.award, (user(who), a % (it.uncommitted() / 12 + 1), b % 13)));
    }

    function release(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.release, (a % 4)));
    }

    function close(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.close, (a % 4)));
    }

    /// Users who were granted nothing get nothing.
    function holds() external view override returns (bool) {
        return sum(token.balanceOf) == 0;
    }

    function actions() public pure override returns (bytes4[] memory all) {
        all = new bytes4[](6);
        all[0] = this.fund.selector;
        all[1] = this.defund.selector;
        all[2] = this.appointSteward.selector;
        all[3] = this.award.selector;
        all[4] = this.release.selector;
        all[5] = this.close.selector;
    }
}

contract PairTest is Invariant {
    function make() internal override returns (Handler) {
        return new Actions();
    }
}
