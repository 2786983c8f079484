pragma solidity ^0.4.24;

contract ERC20 {
    function transfer(address to, uint value) public returns (bool);
    function transferFrom(address from, address to, uint value) public returns (bool);
}

contract TokenDesk {
    struct Offer { address maker; uint amount; uint price; }

    ERC20 public token;
    Offer[] public offers;
    mapping (address => uint) public tokens;
    mapping (address => uint) public ethers;

    constructor(address t) public { token = ERC20(t); }

    function depositTokens(uint128 amount) public {
        token.transferFrom(msg.sender, this, amount);
        tokens[msg.sender] += amount;
    }

    function withdrawTokens(uint amount) public {
        require(tokens[msg.sender] >= amount);
        tokens[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount));
    }

    function offer(uint amount, uint price) public {
        require(amount > 0 && tokens[msg.sender] >= amount);
        tokens[msg.sender] -= amount;
        offers.push(Offer(msg.sender, amount, price));
    }

    function cancel(uint id) public {
        require(offers[id].maker == msg.sender);
        tokens[msg.sender] += offers[id].amount;
        delete offers[id];
    }

    function fill(uint id) public payable {
        Offer memory o = offers[id];
        require(o.amount > 0 && msg.value == o.price);
        delete offers[id];
        tokens[msg.sender] += o.amount;
        ethers[o.maker] += msg.value;
    }

    function withdrawEther() public {
        uint v = ethers[msg.sender];
        ethers[msg.sender] = 0;
        msg.sender.transfer(v);
    }
}
