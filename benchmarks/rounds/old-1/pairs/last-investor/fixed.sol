pragma solidity ^0.4.24;

// Be the last one in for 12 hours and the jackpot is yours
contract LastInvestor {
    address[] public entrants;
    address public last;
    uint public lastTime;
    uint public jackpot;
    uint public round = 1;
    address dev = msg.sender;
    mapping (address => uint) public prizes;

    event RoundOver(uint round, address winner, uint jackpot);

    function enter() public payable {
        require(msg.value == 1 finney);
        require(last == 0 || now < lastTime + 12 hours);
        if (entrants.length < 100) entrants.push(msg.sender);
        last = msg.sender;
        lastTime = now;
        prizes[dev] += msg.value / 25;
        jackpot += msg.value - msg.value / 25;
    }

    function endRound() public {
        require(last != 0 && now >= lastTime + 12 hours);
        RoundOver(round, last, jackpot);
        prizes[last] += jackpot;
        jackpot = 0;
        last = 0;
        entrants = new address[](0);
        round++;
    }

    function claim() public {
        uint p = prizes[msg.sender];
        prizes[msg.sender] = 0;
        msg.sender.transfer(p);
    }
}
