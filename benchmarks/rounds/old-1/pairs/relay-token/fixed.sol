pragma solidity ^0.4.24;

contract RelayToken {
    string public name = "Relay Network";
    string public symbol = "RLY";
    uint8 public decimals = 18;
    uint public totalSupply = 50000000 * 1e18;
    uint public constant RATE = 4000;
    address public founder;
    mapping (address => uint) public balanceOf;

    event Transfer(address indexed from, address indexed to, uint value);

    constructor() public {
        founder = msg.sender;
        balanceOf[this] = totalSupply;
    }

    function buy() public payable {
        move(this, msg.sender, msg.value * RATE);
    }

    function transfer(address to, uint value) public returns (bool) {
        move(msg.sender, to, value);
        return true;
    }

    /* Pay a service and notify it in a single tx */
    function transferAndCall(address to, uint value, bytes data) public returns (bool) {
        move(msg.sender, to, value);
        require(to.call(abi.encodeWithSignature("onTokenTransfer(address,uint256,bytes)", msg.sender, value, data)));
        return true;
    }

    function move(address from, address to, uint value) internal {
        require(to != 0x0 && balanceOf[from] >= value);
        balanceOf[from] -= value;
        balanceOf[to] += value;
        emit Transfer(from, to, value);
    }

    function forwardFunds() public {
        founder.transfer(address(this).balance);
    }
}
