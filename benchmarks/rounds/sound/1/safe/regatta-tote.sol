// SPDX-License-Identifier: MIT
// Parimutuel pool on a boat race, reported by a named steward. Winners split the losers' stakes
// less a 4% club rake. No report in time, or no winning ticket, refunds everyone.

pragma solidity ^0.8.20;

contract RegattaTote {
    address public immutable steward;
    uint256 public immutable start;
    uint256 public immutable boats;
    uint256 public pot;
    uint256 public winner;
    bool public decided;
    mapping(uint256 => uint256) public backed;
    mapping(address => mapping(uint256 => uint256)) public ticket;
    mapping(address => uint256) public owed;

    constructor(uint256 raceStart, uint256 n) {
        require(raceStart > block.timestamp && n >= 2, "bad race");
        steward = msg.sender; start = raceStart; boats = n;
    }

    function bet(uint256 boat) external payable {
        require(block.timestamp < start && boat < boats && msg.value > 0, "bad bet");
        ticket[msg.sender][boat] += msg.value;
        backed[boat] += msg.value;
        pot += msg.value;
    }

    function report(uint256 boat) external {
        require(msg.sender == steward && !decided, "cannot report");
        require(block.timestamp >= start && block.timestamp < start + 3 days, "wrong time");
        require(backed[boat] > 0, "no winning ticket");
        decided = true; winner = boat;
        uint256 rake = (pot - backed[boat]) * 4 / 100;
        pot -= rake;
        owed[steward] += rake;
    }

    function cash(uint256 boat) external {
        uint256 stake = ticket[msg.sender][boat];
        require(stake > 0, "no ticket");
        require(decided ? boat == winner : block.timestamp >= start + 3 days, "not payable");
        uint256 out = decided ? pot * stake / backed[boat] : stake;
        delete ticket[msg.sender][boat];
        backed[boat] -= stake;
        pot -= out;
        owed[msg.sender] += out;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
