pragma solidity ^0.4.24;

// Opener wins on an even sum, joiner wins on an odd sum.
contract OddsAndEvens {
    struct Game {
        address opener;
        address joiner;
        uint stake;
        bytes32 first;
        uint8 second;
        uint deadline;
    }

    mapping (uint => Game) private games;
    uint public gameCount;
    mapping (address => uint) public winnings;

    event Opened(uint id, uint stake);
    event Finished(uint id, address winner);

    function open(bytes32 number) public payable {
        require(msg.value >= 10 finney);
        Game storage g = games[++gameCount];
        g.opener = msg.sender;
        g.stake = msg.value;
        g.first = number;
        emit Opened(gameCount, msg.value);
    }

    function cancel(uint id) public {
        require(games[id].opener == msg.sender && games[id].joiner == 0);
        winnings[msg.sender] += games[id].stake;
        delete games[id];
    }

    function join(uint id, uint8 number) public payable {
        Game storage g = games[id];
        require(g.opener != 0 && g.joiner == 0 && msg.value == g.stake);
        g.joiner = msg.sender;
        g.second = number;
        g.deadline = now + 2 days;
    }

    function show(uint id, uint8 number, bytes32 salt) public {
        Game storage g = games[id];
        require(g.joiner != 0 && keccak256(abi.encodePacked(g.opener, number, salt)) == g.first);
        finish(id, (uint(g.second) + number) % 2 == 0 ? g.opener : g.joiner);
    }

    function expire(uint id) public {
        require(games[id].joiner != 0 && now > games[id].deadline);
        finish(id, games[id].joiner);
    }

    function finish(uint id, address winner) private {
        winnings[winner] += games[id].stake * 2;
        delete games[id];
        emit Finished(id, winner);
    }

    function withdraw() public {
        uint w = winnings[msg.sender];
        winnings[msg.sender] = 0;
        msg.sender.transfer(w);
    }
}
