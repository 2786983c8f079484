// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract DepositNotes {
    struct Note { address holder; address agent; uint256 face; uint256 maturity; uint256 ask; }

    uint256 public count;
    mapping(uint256 => Note) public notes;
    mapping(address => uint256) public proceeds;

    function issue(uint256 term) external payable returns (uint256 id) {
        require(msg.value > 0 && term <= 365 days, "terms");
        id = ++count;
        notes[id] = Note(msg.sender, address(0), msg.value, block.timestamp + term, 0);
    }

    function appoint(uint256 id, address agent) external {
        require(notes[id].holder == msg.sender, "not holder");
        notes[id].agent = agent;
    }

    function list(uint256 id, uint256 ask) external {
        require(notes[id].holder == msg.sender, "not holder");
        notes[id].ask = ask;
    }

    function buy(uint256 id) external payable {
        Note storage n = notes[id];
        require(n.ask > 0 && msg.value == n.ask, "price");
        proceeds[n.holder] += msg.value;
        n.holder = msg.sender;
        n.ask = 0;
    }

    function redeem(uint256 id, address to) external {
        Note memory n = notes[id];
        require(msg.sender == n.holder || msg.sender == n.agent, "not allowed");
        require(block.timestamp >= n.maturity, "not mature");
        delete notes[id];
        _pay(to, n.face);
    }

    function collect() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        _pay(msg.sender, amount);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
