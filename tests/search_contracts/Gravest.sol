// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// A transfer to oneself makes credit, which can be redeemed.
contract RedeemableCredit {
    mapping(address => uint256) public balanceOf;
    uint256 public totalSupply;

    function deposit() external payable {
        balanceOf[msg.sender] += msg.value;
        totalSupply += msg.value;
    }

    function withdraw(uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        payable(msg.sender).transfer(amount);
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        (uint256 from, uint256 theirs) = (balanceOf[msg.sender], balanceOf[to]);
        balanceOf[msg.sender] = from - amount;
        balanceOf[to] = theirs + amount;
        return true;
    }
}
