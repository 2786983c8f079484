// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IRandomnessConsumer {
    function fulfillRandomness(uint256 requestId, uint256 word) external;
}

/// Its operator answers each request once.
contract Coordinator {
    address public immutable operator = msg.sender;
    uint256 public count;
    mapping(uint256 => IRandomnessConsumer) public consumers;

    function request() external returns (uint256) {
        consumers[++count] = IRandomnessConsumer(msg.sender);
        return count;
    }

    function deliver(uint256 requestId, uint256 word) external {
        require(msg.sender == operator, "not the operator");
        IRandomnessConsumer consumer = consumers[requestId];
        delete consumers[requestId];
        consumer.fulfillRandomness(requestId, word);
    }
}
