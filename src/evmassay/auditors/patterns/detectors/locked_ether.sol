// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    receive() external payable {}
}

contract Passed {
    address payable owner = payable(msg.sender);

    receive() external payable {}

    function sweep() external {
        owner.transfer(address(this).balance);
    }
}

contract PassedRefusing {
    receive() external payable {
        revert();
    }
}
