pragma solidity ^0.4.24;

contract LuckyDice {
    struct Bet { address player; uint prize; uint blockNo; uint8 face; }

    address public house;
    uint public reserved;
    Bet[] public bets;

    event Rolled(uint id, bool won);

    constructor() public payable { house = msg.sender; }
    function() public payable {}

    function bet(uint8 face) public payable returns (uint) {
        require(face >= 1 && face <= 6);
        require(msg.value >= 10 finney && msg.value <= 100 finney);
        require(reserved + owed + msg.value * 5 <= address(this).balance);
        // table limit
        require(reserved + msg.value * 5 <= 2 ether);
        reserved += msg.value * 5;
        return bets.push(Bet(msg.sender, msg.value * 5, block.number + 1, face)) - 1;
    }

    function reveal(uint id) public {
        Bet memory b = bets[id];
        require(b.prize > 0 && block.number > b.blockNo);
        delete bets[id];
        reserved -= b.prize;
        bytes32 h = blockhash(b.blockNo);
        bool won = h != 0 && uint(h) % 6 + 1 == b.face;
        if (won) winnings[b.player] += b.prize;
        if (won) owed += b.prize;
        emit Rolled(id, won);
    }

    mapping (address => uint) public winnings;
    uint public owed;

    function collect() public {
        uint w = winnings[msg.sender];
        winnings[msg.sender] = 0;
        owed -= w;
        msg.sender.transfer(w);
    }

    function skim(uint amount) public {
        require(msg.sender == house);
        require(amount <= address(this).balance - reserved - owed);
        house.transfer(amount);
    }
}
