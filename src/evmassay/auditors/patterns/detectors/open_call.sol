// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    function run(address target, bytes calldata data) external {
        (bool done, ) = target.call(data);
        require(done);
    }
}

contract Passed {
    address owner = msg.sender;

    function run(address target, bytes calldata data) external {
        require(msg.sender == owner);
        (bool done, ) = target.call(data);
        require(done);
    }
}
