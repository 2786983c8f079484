pragma solidity ^0.4.24;

contract RelayToken {
    string public name = "Relay";
    uint8 public decimals = 18;
    uint public totalSupply = 1e26;
    address public issuer;
    mapping (address => uint) public balanceOf;

    event Transfer(address indexed from, address indexed to, uint value);

    constructor() public {
        issuer = msg.sender;
        balanceOf[this] = totalSupply;
    }

    function buy() public payable {
        _move(this, msg.sender, msg.value * 5000);
        issuer.transfer(msg.value);
    }

    function transfer(address to, uint value) public returns (bool) {
        _move(msg.sender, to, value);
        return true;
    }

    function transferAndNotify(address to, uint value, bytes data) public returns (bool) {
        _move(msg.sender, to, value);
        require(to.call(data));
        return true;
    }

    function _move(address from, address to, uint value) internal {
        require(to != 0 && balanceOf[from] >= value);
        balanceOf[from] -= value;
        balanceOf[to] += value;
        emit Transfer(from, to, value);
    }
}
