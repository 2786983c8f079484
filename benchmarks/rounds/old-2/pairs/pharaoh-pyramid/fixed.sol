pragma solidity ^0.4.24;

contract PharaohPyramid {
    struct Entry { address addr; uint payout; }

    Entry[] public queue;
    uint public head;
    uint public pot;
    uint public fees;
    address creator;
    mapping (address => uint) public ready;

    modifier onlycreator { require(msg.sender == creator); _; }

    function PharaohPyramid() public {
        creator = msg.sender;
    }

    function() public payable { enter(); }

    // 135% back, 5% to the house
    function enter() public payable {
        require(msg.value >= 50 finney && msg.value <= 10 ether);
        queue.push(Entry(msg.sender, msg.value * 135 / 100));
        fees += msg.value / 20;
        pot += msg.value - msg.value / 20;
        advance();
    }

    function advance() public {
        for (uint n = 0; n < 10 && head < queue.length; n++) {
            if (pot < queue[head].payout) break;
            pot -= queue[head].payout;
            ready[queue[head].addr] += queue[head].payout;
            head++;
        }
    }

    function cashOut() public {
        uint v = ready[msg.sender];
        ready[msg.sender] = 0;
        msg.sender.transfer(v);
    }

    function collectFees() public onlycreator {
        uint f = fees;
        fees = 0;
        creator.transfer(f);
    }
}
