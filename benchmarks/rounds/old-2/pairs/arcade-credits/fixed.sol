pragma solidity ^0.4.24;

contract ArcadeCredits {
    string public name = "Arcade Credits";
    uint public constant PRICE = 1 szabo;
    uint public totalSupply;
    mapping (address => uint) credits;

    event Transfer(address indexed from, address indexed to, uint value);

    function balanceOf(address who) public view returns (uint) { return credits[who]; }

    function buy() public payable {
        require(msg.value % PRICE == 0);
        credits[msg.sender] += msg.value / PRICE;
        totalSupply += msg.value / PRICE;
    }

    function transfer(address to, uint value) public returns (bool) {
        require(to != msg.sender);
        uint mine = credits[msg.sender];
        uint theirs = credits[to];
        require(mine >= value && theirs + value >= theirs);
        credits[msg.sender] = mine - value;
        credits[to] = theirs + value;
        emit Transfer(msg.sender, to, value);
        return true;
    }

    function redeem(uint n) public {
        require(credits[msg.sender] >= n);
        credits[msg.sender] -= n;
        totalSupply -= n;
        msg.sender.transfer(n * PRICE);
    }
}
