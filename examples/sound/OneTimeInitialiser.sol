// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// A tip jar that gets its owner from `initialize`, which is called along with its deployment.
/// It looks like a takeover that anyone may make that call, but it works only once.
contract OneTimeInitialiser {
    address public owner;
    uint256 public leastTip;

    modifier onlyOwner() {
        require(msg.sender == owner, "not the owner");
        _;
    }

    function initialize() external {
        require(owner == address(0), "already initialised");
        owner = msg.sender;
    }

    function tip() external payable {
        require(owner != address(0), "not initialised");
        require(msg.value >= leastTip, "too small");
    }

    function setLeastTip(uint256 amount) external onlyOwner {
        leastTip = amount;
    }

    function collect() external onlyOwner {
        (bool sent,) = owner.call{value: address(this).balance}("");
        require(sent, "payment failed");
    }
}
