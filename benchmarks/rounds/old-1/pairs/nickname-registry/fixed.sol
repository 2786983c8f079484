pragma solidity ^0.4.24;

contract NicknameRegistry {
    address public admin;
    uint public fee = 20 finney;

    struct Entry {
        address holder;
        bytes32 content;
    }

    mapping (bytes32 => Entry) public entries;

    event Changed(bytes32 indexed name);

    constructor() public {
        admin = msg.sender;
    }

    function register(bytes32 name, bytes32 content) public payable {
        require(msg.value >= fee);
        require(entries[name].holder == address(0));
        Entry memory e;
        e.holder = msg.sender;
        e.content = content;
        entries[name] = e;
        emit Changed(name);
    }

    function giveTo(bytes32 name, address to) public {
        require(entries[name].holder == msg.sender && to != 0);
        entries[name].holder = to;
        emit Changed(name);
    }

    function sweep() public {
        require(msg.sender == admin);
        admin.transfer(address(this).balance);
    }
}
