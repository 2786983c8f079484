// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Flagged {
    function forward(address payable to) external payable {
        to.send(msg.value);
    }
}

contract FlaggedUnread {
    function forward(address to) external payable {
        (bool sent, ) = to.call{value: msg.value}("");
    }
}

contract Passed {
    function forward(address to) external payable {
        (bool sent, ) = to.call{value: msg.value}("");
        require(sent);
    }
}
