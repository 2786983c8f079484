pragma solidity ^0.4.24;

contract VentureClub {
    struct Proposal {
        address recipient;
        uint amount;
        uint ends;
        uint yes;
        bool done;
        mapping (address => bool) voted;
    }

    uint public constant totalShares = 1000000;
    mapping (address => uint) public shares;
    Proposal[] public proposals;

    function VentureClub() public payable {
        shares[msg.sender] = totalShares;
    }

    function () public payable {}

    function transfer(address to, uint n) public {
        require(shares[msg.sender] >= n);
        shares[msg.sender] -= n;
        shares[to] += n;
    }

    function propose(address recipient, uint amount) public returns (uint) {
        require(shares[msg.sender] > 0);
        return proposals.push(Proposal(recipient, amount, now + 7 days, 0, false)) - 1;
    }

    function vote(uint id) public {
        Proposal storage p = proposals[id];
        require(now < p.ends && !p.voted[msg.sender]);
        p.voted[msg.sender] = true;
        p.yes += shares[msg.sender];
    }

    function execute(uint id) public {
        Proposal storage p = proposals[id];
        require(now >= p.ends && !p.done && p.yes > totalShares / 2);
        p.done = true;
        p.recipient.transfer(p.amount);
    }
}
