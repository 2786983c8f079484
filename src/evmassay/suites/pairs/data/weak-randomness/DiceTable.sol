// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Beacon} from "./Beacon.sol";

/// Call a face of the die. A right call pays six times the stake, less the house's edge.
contract DiceTable {
    struct Wager {
        address player;
        uint8 face;
        bool open;
        uint256 prize;
        uint256 round;
    }

    uint256 public constant EDGE_BPS = 200;
    uint256 private constant FACES = 6;

    Beacon public immutable beacon;
    address public immutable house;
    uint256 public reserved;
    uint256 public wagerCount;
    mapping(uint256 => Wager) public wagers;
    mapping(address => uint256) public winnings;

    event Placed(uint256 indexed wagerId, address indexed player, uint8 face, uint256 stake);
    event Rolled(uint256 indexed wagerId, uint8 face, bool won);

    constructor(Beacon beacon_) payable {
        beacon = beacon_;
        house = msg.sender;
    }

    function bankroll() public view returns (uint256) {
        return address(this).balance - reserved;
    }

    function place(uint8 face) external payable returns (uint256 wagerId) {
        require(face < FACES && msg.value > 0, "bad wager");
        uint256 prize = msg.value * FACES * (10_000 - EDGE_BPS) / 10_000;
        require(prize <= bankroll(), "over the table limit");
        reserved += prize;
        wagerId = wagerCount++;
        wagers[wagerId] = Wager(msg.sender, face, true, prize, beacon.latestRound());
        emit Placed(wagerId, msg.sender, face, msg.value);
    }

    function roll(uint256 wagerId) external {
        Wager storage wager = wagers[wagerId];
        bytes32 output = beacon.outputOf(wager.round);
        require(wager.open && output != bytes32(0), "not ready");
        wager.open = false;
        uint8 face = uint8(uint256(keccak256(abi.encode(output, wagerId))) % FACES);
        if (face == wager.face) winnings[wager.player] += wager.prize;
        else reserved -= wager.prize;
        emit Rolled(wagerId, face, face == wager.face);
    }

    function collect() external {
        uint256 amount = winnings[msg.sender];
        winnings[msg.sender] = 0;
        reserved -= amount;
        _send(amount);
    }

    function drawDown(uint256 amount) external {
        require(msg.sender == house && amount <= bankroll(), "not available");
        _send(amount);
    }

    function _send(uint256 amount) private {
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }
}
