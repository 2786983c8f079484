pragma solidity ^0.4.24;

contract LuckyDigit {
    struct Ticket {
        address player;
        uint8 digit;
        uint drawBlock;
    }

    uint constant PRICE = 10 finney;
    uint constant PRIZE = 90 finney;
    address public house = msg.sender;
    uint public reserved;
    Ticket[] public tickets;
    mapping (address => uint) public winnings;

    event Result(uint id, bool won);

    function() public payable { require(msg.sender == house); }

    uint lastSale;

    // one ticket per block
    function play(uint8 digit) public payable returns (uint) {
        require(msg.value == PRICE && digit < 10);
        require(block.number > lastSale);
        lastSale = block.number;
        reserved += PRIZE;
        require(this.balance >= reserved);
        return tickets.push(Ticket(msg.sender, digit, block.number + 1)) - 1;
    }

    function settle(uint id) public {
        Ticket memory t = tickets[id];
        require(t.player != 0 && block.number > t.drawBlock);
        delete tickets[id];
        bytes32 h = block.blockhash(t.drawBlock);
        bool won = h != 0 && uint(h) % 10 == t.digit;
        if (won) winnings[t.player] += PRIZE;
        else reserved -= PRIZE;
        Result(id, won);
    }

    function collect() public {
        uint w = winnings[msg.sender];
        winnings[msg.sender] = 0;
        reserved -= w;
        msg.sender.transfer(w);
    }

    function takeProfit() public {
        require(msg.sender == house);
        house.transfer(this.balance - reserved);
    }
}
