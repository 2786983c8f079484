// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {StandInToken} from "./StandInToken.sol";

/// In place of wrapped ether. Every token is backed by one wei.
contract StandInWeth is StandInToken {
    event Deposit(address indexed to, uint256 amount);
    event Withdrawal(address indexed from, uint256 amount);

    function mint(address, uint256) external pure override {
        revert("only deposits mint");
    }

    receive() external payable {
        depositTo(msg.sender);
    }

    function deposit() external payable {
        depositTo(msg.sender);
    }

    function depositTo(address to) public payable {
        issue(to, msg.value);
        emit Deposit(to, msg.value);
    }

    function withdraw(uint256 amount) external {
        retire(msg.sender, amount);
        emit Withdrawal(msg.sender, amount);
        (bool paid,) = msg.sender.call{value: amount}("");
        require(paid, "ether refused");
    }
}
