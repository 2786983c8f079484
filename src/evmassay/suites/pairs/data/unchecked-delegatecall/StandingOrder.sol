// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {IRoutine} from "./AutomatedWallet.sol";

/// Pays a set amount to a set payee out of the wallet that runs it. It keeps no storage.
contract StandingOrder is IRoutine {
    address public immutable payee;
    uint256 public immutable instalment;
    address private immutable original = address(this);

    constructor(address payee_, uint256 instalment_) {
        payee = payee_;
        instalment = instalment_;
    }

    function perform() external {
        require(address(this) != original, "run it through a wallet");
        (bool sent,) = payee.call{value: instalment}("");
        require(sent, "payment failed");
    }
}
