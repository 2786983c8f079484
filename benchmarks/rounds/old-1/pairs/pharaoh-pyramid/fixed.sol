pragma solidity ^0.4.24;

// 150% RETURN!!! minimum 0.05 ETH
contract PharaohPyramid {
    struct Builder {
        address addr;
        uint payout;
    }

    Builder[] public builders;
    mapping (address => uint) public owed;
    uint public cursor;
    uint public pot;
    uint public fees;
    address creator;

    function PharaohPyramid() public {
        creator = msg.sender;
    }

    modifier onlycreator { require(msg.sender == creator); _; }

    function() public payable {
        require(msg.value >= 50 finney && msg.value <= 5 ether);
        builders.push(Builder(msg.sender, msg.value * 3 / 2));
        fees += msg.value / 20;
        pot += msg.value - msg.value / 20;
        advance();
    }

    function advance() public {
        for (uint n = 0; n < 10 && cursor < builders.length; n++) {
            if (pot < builders[cursor].payout) break;
            pot -= builders[cursor].payout;
            owed[builders[cursor].addr] += builders[cursor].payout;
            cursor++;
        }
    }

    function cashOut() public {
        uint amount = owed[msg.sender];
        owed[msg.sender] = 0;
        msg.sender.transfer(amount);
    }

    function collectFees() public onlycreator {
        uint amount = fees;
        fees = 0;
        creator.transfer(amount);
    }
}
