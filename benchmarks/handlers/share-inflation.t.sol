// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {HarvestPool} from "../HarvestPool.sol";
import {Handler, Invariant} from "./Handler.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

contract Actions is Handler {
    HarvestPool private it = new HarvestPool(IERC20(address(token)));
    bool private robbed;

    constructor() {
        target = address(it);
        fundUsers(1e27);
    }

    function join(uint256 who, uint256 a, uint256) external {
        uint256 assets = a % 1e24;
        uint256 shares = abi.decode(call(who, abi.encodeCall(it.join, (assets))), (uint256));
        if (assets >= 1e18 + it.pooled() / 1_000 && it.assetsFor(shares) < assets * 4 / 5) robbed = true;
    }

    function leave(uint256 who, uint256 a, uint256) external {
        call(who, abi.encodeCall(it.leave, (amountOf(a, it.balanceOf(user(who)), it.totalSupply()))));
    }

    function transfer(uint256 who, uint256 a, uint256 b) external {
        call(who, abi.encodeCall(it.transfer, (user(a), b % (it.balanceOf(user(who)) + 1))));
    }

    /// No deposit that is more than a speck of the pool loses a fifth of its worth at once.
    function holds() external view override returns (bool) {
        return !robbed;
    }

    function actions() public pure override returns (bytes4[] memory all) {
        all = new bytes4[](3);
        all[0] = this.join.selector;
        all[1] = this.leave.selector;
        all[2] = this.transfer.selector;
    }
}

contract PairTest is Invariant {
    function make() internal override returns (Handler) {
        return new Actions();
    }
}
