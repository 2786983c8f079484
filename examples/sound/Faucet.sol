// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// Gives anyone a little ether once a day. Its owner fills it, and may take the rest back.
/// It looks like theft that the owner then gets less, but giving it away is the point.
contract Faucet {
    uint256 public constant DRIP = 0.1 ether;

    address public immutable owner = msg.sender;
    mapping(address => uint256) public nextDripAt;

    constructor() payable {}

    receive() external payable {}

    function drip() external {
        require(block.timestamp >= nextDripAt[msg.sender], "come back tomorrow");
        nextDripAt[msg.sender] = block.timestamp + 1 days;
        pay(DRIP);
    }

    function empty() external {
        require(msg.sender == owner, "not the owner");
        pay(address(this).balance);
    }

    function pay(uint256 amount) private {
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }
}
