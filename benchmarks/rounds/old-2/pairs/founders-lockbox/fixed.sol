pragma solidity ^0.4.24;

contract Owned {
    address public owner;

    constructor() public { owner = msg.sender; }

    modifier onlyOwner {
        require(msg.sender == owner);
        _;
    }
}

contract FoundersLockbox is Owned {
    uint public unlockDate;
    uint public released;

    event Funded(address from, uint value);
    event Released(address to, uint value);

    constructor(address beneficiary, uint16 numMonths) public {
        require(beneficiary != 0);
        owner = beneficiary;
        unlockDate = now + uint(numMonths) * 30 days;
    }

    function() public payable {
        emit Funded(msg.sender, msg.value);
    }

    function release(address to, uint value) public onlyOwner {
        require(now >= unlockDate);
        released += value;
        to.transfer(value);
        emit Released(to, value);
    }
}
