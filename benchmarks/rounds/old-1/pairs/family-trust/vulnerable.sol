pragma solidity ^0.4.24;

contract FamilyTrust {
    address public settlor;
    address public child;
    uint public monthly;
    uint public nextPayment;

    event Allowance(uint amount);

    modifier onlySettlor() {
        msg.sender == settlor;
        _;
    }

    function FamilyTrust(address _child, uint _monthly) payable {
        settlor = msg.sender;
        child = _child;
        monthly = _monthly;
        nextPayment = now + 30 days;
    }

    // birthday gifts welcome
    function () payable {}

    function drawAllowance() {
        require(msg.sender == child && now >= nextPayment);
        nextPayment += 30 days;
        uint amount = monthly > this.balance ? this.balance : monthly;
        child.transfer(amount);
        Allowance(amount);
    }

    function dissolve(address _remainderTo) onlySettlor {
        suicide(_remainderTo);
    }
}
