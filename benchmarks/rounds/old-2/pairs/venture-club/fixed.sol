pragma solidity ^0.4.24;

contract VentureClub {
    struct Proposal { address to; uint amount; uint ends; uint yes; bool paid; }

    uint public totalShares;
    mapping (address => uint) public shares;
    mapping (uint => mapping (address => bool)) public voted;
    mapping (address => uint) public heldUntil;
    Proposal[] public proposals;

    constructor(address[] members, uint32[] amounts) public payable {
        for (uint i = 0; i < members.length; i++) {
            shares[members[i]] += amounts[i];
            totalShares += amounts[i];
        }
    }

    function() public payable {}

    function transfer(address to, uint n) public {
        require(shares[msg.sender] >= n);
        require(now >= heldUntil[msg.sender]);
        shares[msg.sender] -= n;
        shares[to] += n;
    }

    function propose(address to, uint amount) public returns (uint) {
        require(shares[msg.sender] > 0);
        return proposals.push(Proposal(to, amount, now + 14 days, 0, false)) - 1;
    }

    function support(uint id) public {
        Proposal storage p = proposals[id];
        require(now < p.ends && !voted[id][msg.sender]);
        voted[id][msg.sender] = true;
        if (p.ends > heldUntil[msg.sender]) heldUntil[msg.sender] = p.ends;
        p.yes += shares[msg.sender];
    }

    function execute(uint id) public {
        Proposal storage p = proposals[id];
        require(now >= p.ends && !p.paid && p.yes > totalShares / 2);
        p.paid = true;
        p.to.transfer(p.amount);
    }
}
