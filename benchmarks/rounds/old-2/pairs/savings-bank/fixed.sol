pragma solidity ^0.4.24;

contract SavingsBank {
    struct Account { uint funds; uint opened; string label; }

    mapping (address => Account) public accounts;
    address public manager;
    uint public MinDeposit = 100 finney;

    event Deposit(address indexed who, uint amount);
    event Closed(address indexed who);

    function SavingsBank() public { manager = msg.sender; }

    function setMinDeposit(uint v) public {
        if (msg.sender != manager) throw;
        MinDeposit = v;
    }

    function put(string label) public payable {
        require(msg.value >= MinDeposit);
        Account storage a = accounts[msg.sender];
        if (a.opened == 0) a.opened = now;
        a.funds += msg.value;
        a.label = label;
        Deposit(msg.sender, msg.value);
    }

    function take(uint amount) public {
        require(accounts[msg.sender].funds >= amount);
        accounts[msg.sender].funds -= amount;
        msg.sender.transfer(amount);
    }

    function closeAccount() public {
        uint all = accounts[msg.sender].funds;
        require(all > 0);
        delete accounts[msg.sender];
        if (!msg.sender.call.value(all)()) throw;
        Closed(msg.sender);
    }
}
