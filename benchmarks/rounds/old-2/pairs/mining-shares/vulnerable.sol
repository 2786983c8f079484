pragma solidity ^0.4.24;

contract MiningShares {
    string public name = "Geyser Mining Shares";
    uint public constant totalSupply = 1000000;
    uint constant SCALE = 1e18;
    uint public perShare;

    mapping (address => uint) public balanceOf;
    mapping (address => uint) seen;
    mapping (address => uint) public owed;

    event Transfer(address indexed from, address indexed to, uint value);

    constructor() public { balanceOf[msg.sender] = totalSupply; }

    // pool payouts arrive here
    function() public payable {
        perShare += msg.value * SCALE / totalSupply;
    }

    function update(address a) internal {
        owed[a] += (perShare - seen[a]) * balanceOf[a] / SCALE;
        seen[a] = perShare;
    }

    function transfer(address to, uint value) public returns (bool) {
        require(balanceOf[msg.sender] >= value);
        update(msg.sender);
        balanceOf[msg.sender] -= value;
        balanceOf[to] += value;
        emit Transfer(msg.sender, to, value);
        return true;
    }

    function withdraw() public {
        update(msg.sender);
        uint v = owed[msg.sender];
        owed[msg.sender] = 0;
        msg.sender.transfer(v);
    }
}
