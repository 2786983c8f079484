pragma solidity ^0.4.24;

contract ChequeBook {
    mapping (address => uint) public balances;
    mapping (address => address) public clerk;
    mapping (bytes32 => bool) public cashed;

    event Cashed(address indexed drawer, address indexed payee, uint amount);

    function() public payable {
        balances[msg.sender] += msg.value;
    }

    function appoint(address who) public {
        clerk[msg.sender] = who;
    }

    function withdraw(uint amount) public {
        require(balances[msg.sender] >= amount);
        balances[msg.sender] -= amount;
        msg.sender.transfer(amount);
    }

    function cash(address drawer, uint amount, uint number, uint8 v, bytes32 r, bytes32 s) public {
        bytes32 h = keccak256(this, drawer, msg.sender, amount, number);
        address who = ecrecover(keccak256("\x19Ethereum Signed Message:\n32", h), v, r, s);
        require(who == drawer || who == clerk[drawer]);
        require(!cashed[h] && balances[drawer] >= amount);
        cashed[h] = true;
        balances[drawer] -= amount;
        msg.sender.transfer(amount);
        emit Cashed(drawer, msg.sender, amount);
    }
}
