pragma solidity ^0.4.24;

contract WeeklyRaffle {
    uint constant TICKET = 50 finney;
    mapping (uint => address[]) public tickets;
    mapping (address => uint) public won;
    uint public round;
    uint public closes = now + 7 days;
    uint public drawBlock;

    event Winner(uint round, address who, uint pot);

    function buy() public payable {
        require(msg.value == TICKET && now < closes);
        require(tickets[round].length < 30);
        tickets[round].push(msg.sender);
    }

    function draw() public {
        require(now >= closes);
        uint n = tickets[round].length;
        if (n > 0) {
            if (drawBlock == 0) { drawBlock = block.number + 1; return; }
            require(block.number > drawBlock);
            uint seed = uint(blockhash(drawBlock));
            drawBlock = 0;
            if (seed == 0) {
                for (uint i = 0; i < n; i++) won[tickets[round][i]] += TICKET;
                nextRound();
                return;
            }
            address w = tickets[round][seed % n];
            won[w] += n * TICKET;
            emit Winner(round, w, n * TICKET);
        }
        nextRound();
    }

    function nextRound() private {
        round++;
        closes = now + 7 days;
    }

    function claim() public {
        uint v = won[msg.sender];
        won[msg.sender] = 0;
        msg.sender.transfer(v);
    }
}
