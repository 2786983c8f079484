// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

abstract contract Owned {
    address owner;
    uint256 fee;

    modifier onlyOwner() {
        require(msg.sender == owner);
        _;
    }

    function setFee(uint256 next) external onlyOwner {
        fee = next;
    }
}

contract Flagged is Owned {
    function setOwner(address next) external {
        owner = next;
    }
}

contract Passed is Owned {
    function setOwner(address next) external onlyOwner {
        owner = next;
    }
}
