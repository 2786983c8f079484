pragma solidity ^0.4.24;

library SafeMath {
  function mul(uint a, uint b) internal pure returns (uint c) {
    c = a * b;
    assert(a == 0 || c / a == b);
  }
  function sub(uint a, uint b) internal pure returns (uint) {
    assert(b <= a);
    return a - b;
  }
  function add(uint a, uint b) internal pure returns (uint c) {
    c = a + b;
    assert(c >= a);
  }
}

contract LoyaltyToken {
  using SafeMath for uint;

  string public name = "Loyalty Chain";
  string public symbol = "LYC";
  uint8 public decimals = 18;
  uint public totalSupply = 700000000 ether;
  mapping (address => uint) public balanceOf;

  event Transfer(address indexed from, address indexed to, uint value);

  constructor() public {
    balanceOf[msg.sender] = totalSupply;
  }

  function transfer(address _to, uint _value) public returns (bool) {
    require(_to != 0x0);
    balanceOf[msg.sender] = balanceOf[msg.sender].sub(_value);
    balanceOf[_to] = balanceOf[_to].add(_value);
    emit Transfer(msg.sender, _to, _value);
    return true;
  }

  /// @dev same amount to up to 50 customers
  function multiSend(address[] _tos, uint _each) public returns (bool) {
    require(_tos.length > 0 && _tos.length <= 50);
    uint total = _each.mul(_tos.length);
    balanceOf[msg.sender] = balanceOf[msg.sender].sub(total);
    for (uint i = 0; i < _tos.length; i++) {
      balanceOf[_tos[i]] = balanceOf[_tos[i]].add(_each);
      emit Transfer(msg.sender, _tos[i], _each);
    }
    return true;
  }
}
