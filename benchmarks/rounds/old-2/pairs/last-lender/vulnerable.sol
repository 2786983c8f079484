pragma solidity ^0.4.24;

contract LastLender {
    address[] public lenders;
    address public last;
    uint public lastTime;
    uint public jackpot;
    uint public round;
    mapping (address => uint) public prizes;

    event NewRound(uint round, address winner, uint prize);

    function lend() public payable {
        require(msg.value >= 1 finney);
        require(last == 0 || now < lastTime + 12 hours);
        lenders.push(msg.sender);
        last = msg.sender;
        lastTime = now;
        jackpot += msg.value;
    }

    function endRound() public {
        require(last != 0 && now >= lastTime + 12 hours);
        prizes[last] += jackpot;
        NewRound(++round, last, jackpot);
        jackpot = 0;
        last = 0;
        delete lenders;
    }

    function lendersThisRound() public constant returns (uint) {
        return lenders.length;
    }

    function collect() public {
        uint p = prizes[msg.sender];
        prizes[msg.sender] = 0;
        msg.sender.transfer(p);
    }
}
