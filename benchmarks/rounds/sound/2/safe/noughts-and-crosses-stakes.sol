// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Staked noughts and crosses between two named players. The loser, or a player who takes more
// than a day over a move, loses the stake to the other on purpose. A draw refunds both.
contract NoughtsAndCrossesStakes {
    uint256 public immutable stake;
    address[2] public players;
    uint16[2] public marks;
    uint8 public moves;
    uint256 public moveBy;
    bool public over;
    mapping(address => uint256) public credit;

    constructor(address opponent) payable {
        require(opponent != address(0) && opponent != msg.sender && msg.value > 0, "bad game");
        players = [msg.sender, opponent];
        stake = msg.value;
    }

    function accept() external payable {
        require(msg.sender == players[1] && moveBy == 0 && !over && msg.value == stake, "cannot accept");
        moveBy = block.timestamp + 1 days;
    }

    function cancel() external {
        require(msg.sender == players[0] && moveBy == 0 && !over, "cannot cancel");
        over = true;
        credit[msg.sender] += stake;
    }

    function play(uint8 cell) external {
        uint8 turn = moves % 2;
        require(!over && block.timestamp < moveBy && msg.sender == players[turn], "not your move");
        require(cell < 9, "off board");
        uint16 bit = uint16(1) << cell;
        require((marks[0] | marks[1]) & bit == 0, "taken");
        marks[turn] |= bit;
        moves++;
        moveBy = block.timestamp + 1 days;
        if (_won(marks[turn])) {
            over = true;
            credit[msg.sender] += 2 * stake;
        } else if (moves == 9) {
            over = true;
            credit[players[0]] += stake;
            credit[players[1]] += stake;
        }
    }

    function flag() external {
        require(!over && moveBy != 0 && block.timestamp >= moveBy, "clock running");
        over = true;
        credit[players[1 - moves % 2]] += 2 * stake;
    }

    function _won(uint16 m) private pure returns (bool) {
        uint16[8] memory lines = [uint16(7), 56, 448, 73, 146, 292, 273, 84];
        for (uint256 i; i < 8; i++) {
            if (m & lines[i] == lines[i]) return true;
        }
        return false;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
