// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {StakedPosition} from "../StakedPosition.sol";
import {Handler, Invariant, StandInToken} from "./Handler.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

contract Actions is Handler {
    StandInToken private prize = new StandInToken();
    StakedPosition private it = new StakedPosition(IERC20(address(token)), IERC20(address(prize)));

    constructor() {
        target = address(it);
        fundUsers(1e27);
        prize.mint(address(this), 9_000e18);
        prize.approve(target, 9_000e18);
        it.fundCampaign(9_000e18);
    }

    function stake(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.stake, (a % 1e24)));
    }

    function unstake(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.unstake, (amountOf(a, it.balanceOf(user(who)), it.totalSupply()))));
    }

    function harvest(uint256 who, uint256, uint256) external {
        call(who, abi.encodeCall(it.harvest, ()));
    }

    function transfer(uint256 who, uint256 a, uint256 b) external {
        call(who, abi.encodeCall(it.transfer, (user(a), b % (it.balanceOf(user(who)) + 1))));
    }

    /// The rewards that are held cover the budget and all that has accrued.
    function holds() external view override returns (bool) {
        return prize.balanceOf(target) >= it.budget() + sum(it.accrued);
    }

    function actions() public pure override returns (bytes4[] memory all) {
        all = new bytes4[](4);
        all[0] = this.stake.selector;
        all[1] = this.unstake.selector;
        all[2] = this.harvest.selector;
        all[3] = this.transfer.selector;
    }
}

contract PairTest is Invariant {
    function make() internal override returns (Handler) {
        return new Actions();
    }
}
