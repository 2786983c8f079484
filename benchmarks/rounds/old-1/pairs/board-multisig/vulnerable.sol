pragma solidity ^0.4.24;

contract BoardMultisig {
  uint public nonce;
  uint public threshold;
  address[] public members;
  mapping (address => bool) public isMember;

  event Executed(address destination, uint value);

  constructor(uint threshold_, address[] members_) public {
    require(members_.length <= 10 && threshold_ > 1 && threshold_ <= members_.length);
    for (uint i = 0; i < members_.length; i++) {
      require(members_[i] != 0 && !isMember[members_[i]]);
      isMember[members_[i]] = true;
    }
    members = members_;
    threshold = threshold_;
  }

  function execute(uint8[] v, bytes32[] r, bytes32[] s, address destination, uint value) public {
    require(v.length == threshold && r.length == threshold && s.length == threshold);
    bytes32 txHash = keccak256(byte(0x19), byte(0), this, destination, value, nonce);

    address signer;
    for (uint i = 0; i < threshold; i++) {
      signer = ecrecover(txHash, v[i], r[i], s[i]);
      require(isMember[signer]);
    }

    nonce++;
    destination.transfer(value);
    emit Executed(destination, value);
  }

  function () public payable {}
}
