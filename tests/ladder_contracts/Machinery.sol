// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Child {
    constructor() payable {}

    function die(address payable heir) external {
        selfdestruct(heir);
    }
}

/// One function for each part of the EVM on which two chains might disagree. Each takes one word.
contract Machinery {
    uint256 private total;
    Child private child;

    event Added(address indexed by, uint256 amount);
    event Bare(uint256 amount) anonymous;
    error Refused(uint256 word);

    constructor() payable {}

    function add(uint256 word) external payable returns (uint256) {
        emit Added(msg.sender, word);
        emit Bare(msg.value);
        return total += word;
    }

    function pay(uint256 word) external {
        payable(msg.sender).transfer(word);
    }

    function fail(uint256 word) external payable {
        total++;
        emit Bare(word);
        require(word % 4 != 0, "a reason");
        if (word % 4 == 1) revert Refused(word);
        assert(word % 4 != 2);
        assembly { invalid() }
    }

    function swallow(uint256 word) external payable returns (bytes memory output) {
        (, output) = address(this).call{gas: 200_000}(abi.encodeCall(this.fail, (word)));
    }

    function spawn(uint256 word) external payable returns (address) {
        child = word % 2 == 0 ? new Child{value: msg.value}() : new Child{salt: bytes32(word % 3)}();
        return address(child);
    }

    function kill(uint256) external {
        child.die(payable(msg.sender));
    }

    function spawnAndKill(uint256) external payable {
        child = new Child{value: msg.value}();
        child.die(payable(address(child)));
    }

    function look(uint256) external view returns (uint256, uint256, bytes32, uint256, uint256, uint256, address) {
        address at = address(child);
        return (at.code.length, at.balance, at.codehash, block.timestamp, block.number, block.chainid, tx.origin);
    }
}
