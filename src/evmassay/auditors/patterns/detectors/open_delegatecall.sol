// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    function run(address target, bytes calldata data) external {
        (bool done, ) = target.delegatecall(data);
        require(done);
    }
}

contract Passed {
    mapping(address => bool) modules;

    function run(address target, bytes calldata data) external {
        require(modules[target]);
        (bool done, ) = target.delegatecall(data);
        require(done);
    }
}
