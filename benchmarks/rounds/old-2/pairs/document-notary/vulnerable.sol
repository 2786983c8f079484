pragma solidity ^0.4.24;

contract DocumentNotary {
    address public owner;
    uint public fee = 5 finney;
    mapping (address => bytes32[]) docs;

    event Filed(address indexed who, uint index, bytes32 digest);

    function DocumentNotary() public { owner = msg.sender; }

    function file(bytes32 digest) public payable {
        require(msg.value >= fee);
        Filed(msg.sender, docs[msg.sender].push(digest) - 1, digest);
    }

    function amend(uint index, bytes32 digest) public {
        require(index < docs[msg.sender].length);
        docs[msg.sender][index] = digest;
        Filed(msg.sender, index, digest);
    }

    function dropLast() public {
        require(docs[msg.sender].length >= 0);
        docs[msg.sender].length--;
    }

    function lookup(address who, uint index) public view returns (bytes32) {
        return docs[who][index];
    }

    function collect() public {
        require(msg.sender == owner);
        owner.transfer(this.balance);
    }
}
