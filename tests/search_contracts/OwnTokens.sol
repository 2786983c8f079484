// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

contract Gold is Owned, Token {
    function mint(address to, uint256 amount) external onlyOwner {
        issue(to, amount);
    }
}

contract Silver is Token {
    address private founder;

    function launch(address founder_) external {
        require(founder == address(0));
        founder = founder_;
        issue(founder_, 1_000_000 ether);
    }
}

contract Desk {
    IERC20 public silver;
    IERC20 public gold;

    constructor(IERC20 silver_, IERC20 gold_) {
        (silver, gold) = (silver_, gold_);
    }

    function trade(uint256 amount) external {
        gold.transferFrom(msg.sender, address(this), amount);
        silver.transfer(msg.sender, amount);
    }
}
