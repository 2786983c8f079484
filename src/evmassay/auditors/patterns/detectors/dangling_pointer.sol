// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.4.24;

contract Flagged {
    struct Entry { address account; }

    address owner = msg.sender;
    Entry[] entries;

    function enter() public {
        Entry entry;
        entry.account = msg.sender;
        entries.push(entry);
    }
}

contract Passed {
    struct Entry { address account; }

    address owner = msg.sender;
    Entry[] entries;

    function enter() public {
        Entry memory entry;
        entry.account = msg.sender;
        entries.push(entry);
    }
}
