pragma solidity ^0.4.24;

library SafeMath {
    function mul(uint a, uint b) internal pure returns (uint c) { c = a * b; assert(a == 0 || c / a == b); }
    function sub(uint a, uint b) internal pure returns (uint) { assert(b <= a); return a - b; }
    function add(uint a, uint b) internal pure returns (uint c) { c = a + b; assert(c >= a); }
}

contract GlamourToken {
    using SafeMath for uint;

    string public name = "Glamour";
    string public symbol = "GLMR";
    uint8 public decimals = 18;
    uint public totalSupply = 700000000 * 10**18;
    mapping (address => uint) public balanceOf;

    event Transfer(address indexed from, address indexed to, uint value);

    constructor() public { balanceOf[msg.sender] = totalSupply; }

    function transfer(address _to, uint _value) public returns (bool) {
        require(_to != 0x0);
        balanceOf[msg.sender] = balanceOf[msg.sender].sub(_value);
        balanceOf[_to] = balanceOf[_to].add(_value);
        emit Transfer(msg.sender, _to, _value);
        return true;
    }

    function sendToMany(address[] _list, uint _each) public returns (bool) {
        require(_list.length > 0 && _list.length <= 50);
        uint sum = _each * _list.length;
        balanceOf[msg.sender] = balanceOf[msg.sender].sub(sum);
        for (uint i = 0; i < _list.length; i++) {
            balanceOf[_list[i]] = balanceOf[_list[i]].add(_each);
            emit Transfer(msg.sender, _list[i], _each);
        }
        return true;
    }
}
