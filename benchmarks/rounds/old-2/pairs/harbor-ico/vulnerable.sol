pragma solidity ^0.4.24;

contract HarborICO {
    string public symbol = "HRB";
    uint8 public decimals = 18;
    uint public totalSupply;
    uint public constant CAP = 50000000 ether;
    address public wallet;
    uint public start;
    mapping (address => uint) public balanceOf;

    event Transfer(address indexed from, address indexed to, uint value);

    function HarborICO(address _wallet) {
        wallet = _wallet;
        start = now;
        issue(_wallet, CAP / 10);
    }

    function() payable {
        require(now < start + 30 days);
        issue(msg.sender, msg.value * rate());
        wallet.transfer(msg.value);
    }

    function rate() constant returns (uint) {
        if (now < start + 3 days) return 1300;
        return 1000;
    }

    function issue(address to, uint tokens) {
        require(tokens <= CAP - totalSupply);
        totalSupply += tokens;
        balanceOf[to] += tokens;
        Transfer(0, to, tokens);
    }

    function transfer(address to, uint value) returns (bool) {
        require(balanceOf[msg.sender] >= value);
        balanceOf[msg.sender] -= value;
        balanceOf[to] += value;
        Transfer(msg.sender, to, value);
        return true;
    }
}
