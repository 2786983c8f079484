pragma solidity ^0.4.24;

contract SavingsBank {
    struct Holder {
        uint balance;
        uint unlockTime;
    }

    mapping (address => Holder) public Accounts;
    uint public MinSum = 100 finney;
    uint public operations;

    event Log(address who, uint val, string what);

    function Put(uint _lockDays) public payable {
        require(msg.value >= MinSum && _lockDays <= 3650);
        var acc = Accounts[msg.sender];
        acc.balance += msg.value;
        if (now + _lockDays * 1 days > acc.unlockTime) acc.unlockTime = now + _lockDays * 1 days;
        operations++;
        Log(msg.sender, msg.value, "Put");
    }

    function Collect(uint _am) public {
        var acc = Accounts[msg.sender];
        if (acc.balance >= _am && now >= acc.unlockTime) {
            if (!msg.sender.call.value(_am)()) throw;
            acc.balance -= _am;
            operations++;
            Log(msg.sender, _am, "Collect");
        }
    }

    function() public payable {
        Put(0);
    }
}
