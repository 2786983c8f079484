pragma solidity ^0.4.24;

contract TeamWallet {
    struct Payment { address to; uint value; uint yes; bool done; }

    mapping (address => bool) public isMember;
    mapping (uint => mapping (address => bool)) public confirmed;
    Payment[] public payments;
    uint public m_required;

    modifier onlyMember { require(isMember[msg.sender]); _; }

    constructor(address[] _members, uint _required) public {
        setup(_members, _required);
    }

    function() public payable {}

    function setup(address[] _members, uint _required) public {
        require(_required > 0 && _required <= _members.length);
        for (uint i = 0; i < _members.length; ++i) {
            require(_members[i] != 0 && !isMember[_members[i]]);
            isMember[_members[i]] = true;
        }
        m_required = _required;
    }

    function propose(address _to, uint _value) public onlyMember returns (uint) {
        return payments.push(Payment(_to, _value, 0, false)) - 1;
    }

    function confirm(uint _id) public onlyMember {
        Payment storage p = payments[_id];
        require(!p.done && !confirmed[_id][msg.sender]);
        confirmed[_id][msg.sender] = true;
        p.yes++;
        if (p.yes >= m_required) {
            p.done = true;
            p.to.transfer(p.value);
        }
    }
}
