pragma solidity ^0.4.24;

contract FilmFund {
    struct Backer { uint pledged; uint tickets; }

    address public producer;
    uint public target = 800 ether;
    uint public ends;
    uint public total;
    mapping (address => Backer) public backers;

    event Pledge(address who, uint amount, bool isContribution);

    modifier afterEnd { require(now > ends); _; }

    constructor() public {
        producer = msg.sender;
        ends = now + 45 days;
    }

    function() public payable {
        require(now <= ends);
        backers[msg.sender].pledged += msg.value;
        backers[msg.sender].tickets += msg.value / 100 finney;
        total += msg.value;
        emit Pledge(msg.sender, msg.value, true);
    }

    function getRefund() public afterEnd {
        require(total < target);
        Backer storage b = backers[msg.sender];
        uint amount = b.pledged;
        require(amount > 0);
        b.tickets = 0;
        b.pledged = 0;
        msg.sender.transfer(amount);
        emit Pledge(msg.sender, amount, false);
    }

    function greenlight() public afterEnd {
        require(total >= target && msg.sender == producer);
        producer.transfer(address(this).balance);
    }
}
