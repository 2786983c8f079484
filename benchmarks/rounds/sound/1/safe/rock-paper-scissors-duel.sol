// SPDX-License-Identifier: MIT
// Wagered rock-paper-scissors. The host commits, the guest plays openly, the host reveals.
// The loser's stake goes to the winner; a host who does not reveal in a day forfeits.

pragma solidity ^0.8.20;

contract RockPaperScissorsDuel {
    struct Game { address host; address guest; uint256 stake; bytes32 seal; uint8 reply; uint256 deadline; }
    Game[] public games;
    mapping(address => uint256) public owed;

    // Use a fresh secret salt for every game.
    function open(bytes32 seal) external payable returns (uint256) {
        require(msg.value > 0, "no stake");
        games.push(Game(msg.sender, address(0), msg.value, seal, 0, 0));
        return games.length - 1;
    }

    function cancel(uint256 id) external {
        Game memory g = games[id];
        require(msg.sender == g.host && g.guest == address(0), "cannot cancel");
        delete games[id];
        owed[g.host] += g.stake;
    }

    function play(uint256 id, uint8 hand) external payable {
        Game storage g = games[id];
        require(g.stake > 0 && g.guest == address(0) && msg.value == g.stake && hand < 3, "cannot play");
        g.guest = msg.sender;
        g.reply = hand;
        g.deadline = block.timestamp + 1 days;
    }

    function reveal(uint256 id, uint8 hand, bytes32 salt) external {
        Game memory g = games[id];
        require(msg.sender == g.host && block.timestamp < g.deadline && hand < 3, "cannot reveal");
        require(g.seal == keccak256(abi.encode(address(this), msg.sender, hand, salt)), "mismatch");
        delete games[id];
        if (hand == g.reply) {
            owed[g.host] += g.stake;
            owed[g.guest] += g.stake;
        } else {
            owed[hand == (g.reply + 1) % 3 ? g.host : g.guest] += 2 * g.stake;
        }
    }

    function timeOut(uint256 id) external {
        Game memory g = games[id];
        require(g.guest != address(0) && block.timestamp >= g.deadline, "not timed out");
        delete games[id];
        owed[g.guest] += 2 * g.stake;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
