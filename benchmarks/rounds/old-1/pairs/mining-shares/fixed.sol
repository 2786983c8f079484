pragma solidity ^0.4.24;

contract MiningShares {
    string public name = "Hashfarm Shares";
    uint public constant totalSupply = 100000;
    uint constant SCALE = 1e18;
    uint public perShare;

    mapping (address => uint) public balanceOf;
    mapping (address => uint) checkpoint;
    mapping (address => uint) accrued;

    event Transfer(address indexed from, address indexed to, uint value);

    function MiningShares() public {
        balanceOf[msg.sender] = totalSupply;
    }

    // pool payouts arrive here
    function () public payable {
        perShare += msg.value * SCALE / totalSupply;
    }

    function update(address who) internal {
        accrued[who] += (perShare - checkpoint[who]) * balanceOf[who] / SCALE;
        checkpoint[who] = perShare;
    }

    function transfer(address to, uint value) public returns (bool) {
        require(balanceOf[msg.sender] >= value);
        update(msg.sender);
        update(to);
        balanceOf[msg.sender] -= value;
        balanceOf[to] += value;
        Transfer(msg.sender, to, value);
        return true;
    }

    function withdrawDividends() public {
        update(msg.sender);
        uint amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        msg.sender.transfer(amount);
    }
}
