// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

abstract contract Release {
    uint256[16] private __gap;
    bool private configured;

    modifier once() {
        require(!configured, "configured");
        configured = true;
        _;
    }

    constructor() {
        configured = true;
    }
}

abstract contract ReaderPreferences {
    mapping(address => bool) public autoRenew;
    mapping(address => bytes32) public deliveryKey;

    function setAutoRenew(bool enabled) external {
        autoRenew[msg.sender] = enabled;
    }

    function setDeliveryKey(bytes32 key) external {
        deliveryKey[msg.sender] = key;
    }
}

// Prepaid magazine subscriptions. Runs behind a Dispatcher.
contract Newsstand is ReaderPreferences, Release {
    uint256 public constant ISSUE_PERIOD = 30 days;

    address public publisher;
    uint256 public issuePrice;
    mapping(address => uint256) public wallet;
    mapping(address => uint256) public paidUntil;

    event Renewed(address indexed reader, uint256 until);

    function configure(address publisher_, uint256 issuePrice_) external once {
        publisher = publisher_;
        issuePrice = issuePrice_;
    }

    function load() external payable {
        wallet[msg.sender] += msg.value;
    }

    function unload(uint256 amount) external {
        wallet[msg.sender] -= amount;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "!sent");
    }

    // The publisher may renew for readers who have opted in.
    function renew(address reader) external {
        require(msg.sender == reader || (msg.sender == publisher && autoRenew[reader]), "!allowed");
        require(block.timestamp >= paidUntil[reader], "!due");
        wallet[reader] -= issuePrice;
        wallet[publisher] += issuePrice;
        paidUntil[reader] = block.timestamp + ISSUE_PERIOD;
        emit Renewed(reader, paidUntil[reader]);
    }
}
