pragma solidity ^0.4.24;

contract Token {
  function transfer(address to, uint value) returns (bool);
  function transferFrom(address from, address to, uint value) returns (bool);
}

contract TokenDesk {
  struct Offer { address maker; uint amount; uint price; }

  Token public token;
  mapping (address => uint) public tokens;
  mapping (address => uint) public ethers;
  Offer[] public offers;

  function TokenDesk(address token_) {
    token = Token(token_);
  }

  function depositToken(uint128 amount) {
    //remember to call approve first
    token.transferFrom(msg.sender, this, amount);
    tokens[msg.sender] += amount;
  }

  function withdrawToken(uint amount) {
    if (tokens[msg.sender] < amount) throw;
    tokens[msg.sender] -= amount;
    if (!token.transfer(msg.sender, amount)) throw;
  }

  function sell(uint amount, uint price) returns (uint) {
    if (tokens[msg.sender] < amount) throw;
    tokens[msg.sender] -= amount;
    return offers.push(Offer(msg.sender, amount, price)) - 1;
  }

  function cancel(uint id) {
    if (offers[id].maker != msg.sender) throw;
    tokens[msg.sender] += offers[id].amount;
    delete offers[id];
  }

  function take(uint id) payable {
    Offer memory o = offers[id];
    if (o.maker == 0 || msg.value != o.price) throw;
    delete offers[id];
    tokens[msg.sender] += o.amount;
    ethers[o.maker] += msg.value;
  }

  function withdraw() {
    uint amount = ethers[msg.sender];
    ethers[msg.sender] = 0;
    msg.sender.transfer(amount);
  }
}
