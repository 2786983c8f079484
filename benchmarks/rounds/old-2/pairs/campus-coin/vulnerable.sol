pragma solidity ^0.4.24;

contract CampusCoin {
    string public constant name = "CampusCoin";
    string public constant symbol = "CMPS";
    uint8 public constant decimals = 8;
    uint256 public totalSupply = 21000000e8;

    mapping (address => uint256) public balanceOf;
    mapping (address => mapping (address => uint256)) public allowance;

    event Transfer(address indexed _from, address indexed _to, uint256 _value);
    event Approval(address indexed _owner, address indexed _spender, uint256 _value);

    function CampusCoin() { balanceOf[msg.sender] = totalSupply; }

    function transfer(address _to, uint256 _value) returns (bool success) {
        move(msg.sender, _to, _value);
        return true;
    }

    function transferFrom(address _from, address _to, uint256 _value) returns (bool success) {
        allowance[_from][msg.sender] -= _value;
        move(_from, _to, _value);
        return true;
    }

    function approve(address _spender, uint256 _value) returns (bool success) {
        if (_value != 0 && allowance[msg.sender][_spender] != 0) throw;
        allowance[msg.sender][_spender] = _value;
        Approval(msg.sender, _spender, _value);
        return true;
    }

    function move(address a, address b, uint256 v) internal {
        if (b == 0x0 || balanceOf[a] < v) throw;
        balanceOf[a] -= v;
        balanceOf[b] += v;
        Transfer(a, b, v);
    }
}
