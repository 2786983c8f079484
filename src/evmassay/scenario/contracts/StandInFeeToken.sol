// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {StandInToken} from "./StandInToken.sol";

/// In place of an outside token that burns 1% of every transfer, once its issuer turns the fee on.
contract StandInFeeToken is StandInToken {
    bool public charging;

    function startFee() external {
        require(msg.sender == minter, "not the minter");
        charging = true;
    }

    function move(address from, address to, uint256 amount) internal override returns (bool) {
        uint256 fee = charging ? amount / 100 : 0;
        if (fee > 0) super.move(from, address(0xdead), fee);
        return super.move(from, to, amount - fee);
    }
}
