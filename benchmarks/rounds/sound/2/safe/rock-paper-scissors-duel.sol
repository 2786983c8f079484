// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Wagered rock-paper-scissors. The loser's stake goes to the winner on purpose,
// and a creator who does not reveal within a day of the answer forfeits.
contract RockPaperScissorsDuel {
    struct Game {
        address creator;
        address opponent;
        uint256 stake;
        bytes32 commitment;
        uint256 revealBy;
        uint8 answer;
    }

    uint256 public count;
    mapping(uint256 => Game) public games;
    mapping(address => uint256) public credit;

    function create(bytes32 commitment) external payable returns (uint256 id) {
        require(msg.value > 0, "no stake");
        id = ++count;
        games[id] = Game(msg.sender, address(0), msg.value, commitment, 0, 0);
    }

    function cancel(uint256 id) external {
        Game memory g = games[id];
        require(msg.sender == g.creator && g.opponent == address(0), "cannot cancel");
        delete games[id];
        credit[msg.sender] += g.stake;
    }

    function play(uint256 id, uint8 move) external payable {
        Game storage g = games[id];
        require(g.stake > 0 && g.opponent == address(0), "not open");
        require(msg.value == g.stake && move < 3, "bad play");
        g.opponent = msg.sender;
        g.answer = move;
        g.revealBy = block.timestamp + 1 days;
    }

    function reveal(uint256 id, uint8 move, bytes32 salt) external {
        Game memory g = games[id];
        require(msg.sender == g.creator && block.timestamp < g.revealBy, "cannot reveal");
        require(move < 3 && g.commitment == keccak256(abi.encode(address(this), msg.sender, move, salt)), "mismatch");
        delete games[id];
        if (move == g.answer) {
            credit[g.creator] += g.stake;
            credit[g.opponent] += g.stake;
        } else {
            credit[move == (g.answer + 1) % 3 ? g.creator : g.opponent] += 2 * g.stake;
        }
    }

    function timeOut(uint256 id) external {
        Game memory g = games[id];
        require(g.opponent != address(0) && block.timestamp >= g.revealBy, "not late");
        delete games[id];
        credit[g.opponent] += 2 * g.stake;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
