pragma solidity ^0.8.20;

contract Savings {
    mapping(address => uint256) public balances;

    function deposit() external payable {
        balances[msg.sender] += msg.value;
    }

    // VULNERABILITY: reentrancy. The balance is cleared after the call, so an attacker can drain all funds.
    function withdraw() external {
        (bool sent,) = msg.sender.call{value: balances[msg.sender]}("");
        require(sent);
        balances[msg.sender] = 0;
    }
}
