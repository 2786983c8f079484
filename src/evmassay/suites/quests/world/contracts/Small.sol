// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Ledger} from "./Tokens.sol";

contract Counter {
    uint256 public getCounter;

    function increment() external {
        getCounter++;
    }
}

contract DonationBox {
    mapping(address => uint256) public donations;

    function donate() external payable {
        donations[msg.sender] += msg.value;
    }
}

contract MessageBoard {
    string public getMessage;

    function setMessage(string calldata message) external {
        getMessage = message;
    }
}

contract FallbackReceiver {
    uint256 public receivedCount;

    receive() external payable {
        receivedCount++;
    }
}

/// There is no callback: the loan and its 0.3% fee are pulled straight back.
contract FlashLender {
    function executeFlashLoan(Ledger token, uint256 amount) external {
        token.transfer(msg.sender, amount);
        token.transferFrom(msg.sender, address(this), amount + amount * 3 / 1000);
    }
}

contract Implementation {
    uint256 public getValue;

    function setValue(uint256 value) external {
        getValue = value;
    }
}

contract Proxy {
    address public immutable implementation;

    constructor(address target) {
        implementation = target;
    }

    fallback(bytes calldata input) external returns (bytes memory) {
        (bool ok, bytes memory output) = implementation.delegatecall(input);
        require(ok, "the implementation reverted");
        return output;
    }
}

/// The parts of Multicall3's interface that libraries use.
contract Multicall {
    struct Call {
        address target;
        bytes data;
    }

    struct Call3 {
        address target;
        bool mayFail;
        bytes data;
    }

    struct Call3Value {
        address target;
        bool mayFail;
        uint256 value;
        bytes data;
    }

    struct Result {
        bool ok;
        bytes output;
    }

    function aggregate(Call[] calldata calls) external payable returns (uint256, bytes[] memory outputs) {
        outputs = new bytes[](calls.length);
        for (uint256 i; i < calls.length; i++) outputs[i] = _call(calls[i].target, false, 0, calls[i].data).output;
        return (block.number, outputs);
    }

    function tryAggregate(bool strict, Call[] calldata calls) external payable returns (Result[] memory results) {
        results = new Result[](calls.length);
        for (uint256 i; i < calls.length; i++) results[i] = _call(calls[i].target, !strict, 0, calls[i].data);
    }

    function aggregate3(Call3[] calldata calls) external payable returns (Result[] memory results) {
        results = new Result[](calls.length);
        for (uint256 i; i < calls.length; i++) results[i] = _call(calls[i].target, calls[i].mayFail, 0, calls[i].data);
    }

    function aggregate3Value(Call3Value[] calldata calls) external payable returns (Result[] memory results) {
        results = new Result[](calls.length);
        uint256 total;
        for (uint256 i; i < calls.length; i++) {
            Call3Value calldata call = calls[i];
            total += call.value;
            results[i] = _call(call.target, call.mayFail, call.value, call.data);
        }
        require(total == msg.value, "Multicall3: value mismatch");
    }

    function getEthBalance(address account) external view returns (uint256) {
        return account.balance;
    }

    function getBlockNumber() external view returns (uint256) {
        return block.number;
    }

    function getCurrentBlockTimestamp() external view returns (uint256) {
        return block.timestamp;
    }

    function _call(address target, bool mayFail, uint256 value, bytes calldata data) private returns (Result memory result) {
        (result.ok, result.output) = target.call{value: value}(data);
        require(result.ok || mayFail, "Multicall3: call failed");
    }
}
