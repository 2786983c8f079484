pragma solidity ^0.4.24;

contract NotaryBook {
    address public notary;
    uint public constant FEE = 5 finney;
    mapping (address => bytes32[]) documents;

    event Filed(address indexed by, uint index, bytes32 hash);

    function NotaryBook() public {
        notary = msg.sender;
    }

    function file(bytes32 hash) public payable {
        require(msg.value == FEE);
        Filed(msg.sender, documents[msg.sender].push(hash) - 1, hash);
    }

    function amend(uint index, bytes32 hash) public {
        require(index < documents[msg.sender].length);
        documents[msg.sender][index] = hash;
        Filed(msg.sender, index, hash);
    }

    function dropLast() public {
        require(documents[msg.sender].length >= 0);
        documents[msg.sender].length--;
    }

    function get(address who, uint index) public constant returns (bytes32) {
        return documents[who][index];
    }

    function collect() public {
        require(msg.sender == notary);
        notary.transfer(this.balance);
    }
}
