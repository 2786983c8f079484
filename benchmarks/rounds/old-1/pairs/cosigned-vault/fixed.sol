pragma solidity ^0.4.24;

contract CosignedVault {
    mapping (address => uint) public deposits;
    mapping (address => address) public agentOf;
    mapping (address => uint) public nonces;

    event Released(address indexed account, address to, uint amount);

    function deposit() public payable {
        deposits[msg.sender] += msg.value;
    }

    // optional: a phone key which can sign for you
    function setAgent(address agent) public {
        agentOf[msg.sender] = agent;
    }

    function release(address to, uint amount) public {
        pay(msg.sender, to, amount);
    }

    function releaseByAgent(address account, address to, uint amount, uint8 v, bytes32 r, bytes32 s) public {
        bytes32 h = sha3(this, account, to, amount, nonces[account]);
        address signer = ecrecover(h, v, r, s);
        require(signer != 0 && signer == agentOf[account]);
        nonces[account]++;
        pay(account, to, amount);
    }

    function pay(address account, address to, uint amount) private {
        require(deposits[account] >= amount);
        deposits[account] -= amount;
        to.transfer(amount);
        Released(account, to, amount);
    }
}
