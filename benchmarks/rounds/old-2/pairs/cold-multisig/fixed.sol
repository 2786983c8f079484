pragma solidity ^0.4.24;

contract ColdMultisig {
    uint public nonce;
    uint public threshold;
    mapping (address => bool) public keyholder;

    event Executed(address to, uint value, uint nonce);

    constructor(address[] keys, uint _threshold) public {
        require(_threshold > 1 && _threshold <= keys.length);
        for (uint i = 0; i < keys.length; i++) {
            require(keys[i] != 0 && !keyholder[keys[i]]);
            keyholder[keys[i]] = true;
        }
        threshold = _threshold;
    }

    function() public payable {}

    function digest(address to, uint value) public view returns (bytes32) {
        return keccak256(abi.encodePacked(byte(0x19), byte(0), address(this), to, value, nonce));
    }

    function execute(address to, uint value, uint8[] v, bytes32[] r, bytes32[] s) public {
        require(v.length == threshold);
        bytes32 h = digest(to, value);
        address prev;
        for (uint i = 0; i < threshold; i++) {
            address k = ecrecover(h, v[i], r[i], s[i]);
            require(keyholder[k]);
            require(k > prev);
            prev = k;
        }
        emit Executed(to, value, nonce++);
        to.transfer(value);
    }
}
