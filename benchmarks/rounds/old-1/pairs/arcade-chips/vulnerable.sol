pragma solidity ^0.4.24;

contract ArcadeChips {
    string public name = "Arcade Chips";
    string public symbol = "CHIP";
    uint public constant CHIP_PRICE = 1 szabo;
    uint public totalSupply;
    mapping (address => uint) public balanceOf;

    event Transfer(address indexed from, address indexed to, uint value);

    function () public payable {
        require(msg.value % CHIP_PRICE == 0);
        uint chips = msg.value / CHIP_PRICE;
        balanceOf[msg.sender] += chips;
        totalSupply += chips;
        Transfer(0, msg.sender, chips);
    }

    function transfer(address to, uint chips) public returns (bool) {
        uint mine = balanceOf[msg.sender];
        uint theirs = balanceOf[to];
        require(mine >= chips);
        require(theirs + chips >= theirs);
        balanceOf[msg.sender] = mine - chips;
        balanceOf[to] = theirs + chips;
        Transfer(msg.sender, to, chips);
        return true;
    }

    function redeem(uint chips) public {
        require(balanceOf[msg.sender] >= chips);
        balanceOf[msg.sender] -= chips;
        totalSupply -= chips;
        Transfer(msg.sender, 0, chips);
        msg.sender.transfer(chips * CHIP_PRICE);
    }
}
