pragma solidity ^0.4.24;

contract FamilyPurse {
    address public parent = msg.sender;
    mapping (address => uint) public weekly;
    mapping (address => uint) public lastDrawn;

    event Received(address from, uint value);
    event Paid(address to, uint value, string memo);

    function() public payable {
        emit Received(msg.sender, msg.value);
    }

    function setPocketMoney(address kid, uint amount) public {
        require(msg.sender == parent);
        weekly[kid] = amount;
    }

    function draw() public {
        require(weekly[msg.sender] > 0);
        require(now > lastDrawn[msg.sender] + 1 weeks);
        lastDrawn[msg.sender] = now;
        msg.sender.transfer(weekly[msg.sender]);
    }

    function pay(address to, uint value, string memo) public {
        require(tx.origin == parent);
        to.transfer(value);
        emit Paid(to, value, memo);
    }

    function funds() public constant returns (uint) {
        return address(this).balance;
    }
}
