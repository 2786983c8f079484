// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {StandInToken} from "./StandInToken.sol";

/// In place of an outside token that returns false when a transfer fails, as ERC-20 allows.
contract StandInQuietToken is StandInToken {
    function transfer(address to, uint256 amount) public override returns (bool) {
        return balanceOf[msg.sender] >= amount && super.transfer(to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) public override returns (bool) {
        bool covered = balanceOf[from] >= amount && allowance[from][msg.sender] >= amount;
        return covered && super.transferFrom(from, to, amount);
    }
}
