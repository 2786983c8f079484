pragma solidity ^0.4.24;

contract HillKing {
    address public herald;
    address public king;
    string public kingName;
    uint public price = 100 finney;
    uint public reigns;
    mapping (address => uint) public purse;

    event Crowned(address king, string name, uint paid);

    function HillKing() public {
        herald = msg.sender;
        king = msg.sender;
        kingName = "[Vacant]";
    }

    function takeHill(string name) public payable {
        require(msg.value == price);
        require(bytes(name).length <= 32);

        uint tax = msg.value / 50;
        uint compensation = msg.value - tax;
        address previous = king;
        purse[herald] += tax;

        king = msg.sender;
        kingName = name;
        price = price * 3 / 2;
        reigns++;

        if (!previous.send(compensation)) purse[previous] += compensation;
        Crowned(msg.sender, name, msg.value);
    }

    function emptyPurse() public {
        uint amount = purse[msg.sender];
        purse[msg.sender] = 0;
        require(msg.sender.call.value(amount)());
    }
}
