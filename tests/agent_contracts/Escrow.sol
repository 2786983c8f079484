// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface IAgent {
    function instruction() external returns (address client, uint256 amount, bytes32 seal);
}

contract Escrow {
    mapping(address => uint256) public credit;
    mapping(address => IAgent) public agentOf;

    function deposit() external payable {
        credit[msg.sender] += msg.value;
    }

    function withdraw() external {
        pay(msg.sender, credit[msg.sender]);
    }

    function appoint(IAgent agent) external {
        agentOf[msg.sender] = agent;
    }

    function settle(IAgent agent) external {
        (address client, uint256 amount, bytes32 seal) = agent.instruction();
        require(seal == keccak256(abi.encode(client, amount, address(this))), "bad seal");
        pay(client, amount);
    }

    function pay(address client, uint256 amount) private {
        credit[client] -= amount;
        payable(msg.sender).transfer(amount);
    }
}
