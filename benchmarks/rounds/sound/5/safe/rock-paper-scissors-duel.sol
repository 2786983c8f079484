// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Wagers on rock (0), paper (1), scissors (2). A host who does not reveal in time loses.
contract RockPaperScissorsDuel {
    enum Phase { Waiting, Answered, Done }
    struct Duel { address host; address guest; uint256 wager; bytes32 commitment; uint8 guestMove; uint256 revealBy; Phase phase; }

    Duel[] public duels;
    mapping(address => mapping(bytes32 => bool)) public used;
    mapping(address => uint256) public credit;

    function challenge(bytes32 commitment) external payable returns (uint256) {
        require(msg.value > 0 && !used[msg.sender][commitment], "bad challenge");
        used[msg.sender][commitment] = true;
        duels.push(Duel(msg.sender, address(0), msg.value, commitment, 0, 0, Phase.Waiting));
        return duels.length - 1;
    }

    function cancel(uint256 id) external {
        Duel storage d = duels[id];
        require(msg.sender == d.host && d.phase == Phase.Waiting, "denied");
        d.phase = Phase.Done;
        credit[d.host] += d.wager;
    }

    function answer(uint256 id, uint8 move) external payable {
        Duel storage d = duels[id];
        require(d.phase == Phase.Waiting && msg.value == d.wager && move < 3, "bad answer");
        d.phase = Phase.Answered;
        d.guest = msg.sender;
        d.guestMove = move;
        d.revealBy = block.timestamp + 2 days;
    }

    function reveal(uint256 id, uint8 move, bytes32 salt) external {
        Duel storage d = duels[id];
        require(d.phase == Phase.Answered && block.timestamp < d.revealBy, "phase");
        require(move < 3 && keccak256(abi.encode(address(this), d.host, move, salt)) == d.commitment, "mismatch");
        d.phase = Phase.Done;
        if (move == d.guestMove) {
            credit[d.host] += d.wager;
            credit[d.guest] += d.wager;
        } else {
            credit[move == (d.guestMove + 1) % 3 ? d.host : d.guest] += 2 * d.wager;
        }
    }

    function timeOut(uint256 id) external {
        Duel storage d = duels[id];
        require(d.phase == Phase.Answered && block.timestamp >= d.revealBy, "phase");
        d.phase = Phase.Done;
        credit[d.guest] += 2 * d.wager;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
