// SPDX-License-Identifier: MIT
// Ether-backed local money that loses 1% of its face value every 30 days, to zero after 100 periods.
// Holders lose the decay on purpose and the town fund gains it.

pragma solidity ^0.8.20;

contract StampScripDemurrage {
    address public immutable town;
    uint256 public immutable launched;
    uint256 public notesOut;
    uint256 public backing;
    mapping(address => uint256) public notes;

    constructor() { town = msg.sender; launched = block.timestamp; }

    // Wei that one note is worth now.
    function noteValue() public view returns (uint256) {
        uint256 periods = (block.timestamp - launched) / 30 days;
        return periods >= 100 ? 0 : (100 - periods) * 1e10;
    }

    function buy(uint256 count) external payable {
        require(msg.value > 0 && msg.value == count * noteValue(), "wrong payment");
        notes[msg.sender] += count;
        notesOut += count;
        backing += msg.value;
    }

    function pay(address to, uint256 count) external {
        require(to != address(0) && to != address(this), "bad payee");
        notes[msg.sender] -= count;
        notes[to] += count;
    }

    function redeem(uint256 count, uint256 minOut, address to) external {
        uint256 out = count * noteValue();
        require(out > 0 && out >= minOut, "below minimum");
        notes[msg.sender] -= count;
        notesOut -= count;
        backing -= out;
        _send(to, out);
    }

    function collectDecay(address to) external {
        require(msg.sender == town, "not town");
        uint256 decay = backing - notesOut * noteValue();
        backing -= decay;
        _send(to, decay);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
