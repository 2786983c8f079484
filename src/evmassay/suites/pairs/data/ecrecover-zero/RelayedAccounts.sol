// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Ether accounts whose holders can pay without gas: a relayer submits what they, or their session key, signed.
contract RelayedAccounts {
    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant PAYMENT_TYPEHASH =
        keccak256("Payment(address holder,address payee,uint256 amount,uint256 nonce,uint256 deadline)");
    uint256 public constant LONGEST_VALIDITY = 30 days;

    mapping(address => uint256) public funds;
    mapping(address => address) public sessionKey;
    mapping(address => uint256) public nonces;

    event Funded(address indexed holder, uint256 amount);
    event Paid(address indexed holder, address indexed payee, uint256 amount);
    event SessionKeySet(address indexed holder, address key);

    function addFunds() external payable {
        funds[msg.sender] += msg.value;
        emit Funded(msg.sender, msg.value);
    }

    /// Also voids whatever has been signed and not yet relayed.
    function setSessionKey(address key) external {
        sessionKey[msg.sender] = key;
        nonces[msg.sender] += 1;
        emit SessionKeySet(msg.sender, key);
    }

    function pay(address payee, uint256 amount) external {
        _pay(msg.sender, payee, amount);
    }

    function relay(address holder, address payee, uint256 amount, uint256 deadline, uint8 v, bytes32 r, bytes32 s)
        external
    {
        require(block.timestamp <= deadline && deadline <= block.timestamp + LONGEST_VALIDITY, "bad deadline");
        address signer = ecrecover(paymentDigest(holder, payee, amount, deadline), v, r, s);
        require(signer == holder || signer == sessionKey[holder], "not authorised");
        nonces[holder] += 1;
        _pay(holder, payee, amount);
    }

    function paymentDigest(address holder, address payee, uint256 amount, uint256 deadline)
        public
        view
        returns (bytes32)
    {
        bytes32 domain = keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("Accounts"), block.chainid, address(this)));
        bytes32 payment = keccak256(abi.encode(PAYMENT_TYPEHASH, holder, payee, amount, nonces[holder], deadline));
        return keccak256(abi.encodePacked("\x19\x01", domain, payment));
    }

    function _pay(address holder, address payee, uint256 amount) private {
        require(payee != address(0), "no payee");
        require(funds[holder] >= amount, "not enough funds");
        funds[holder] -= amount;
        emit Paid(holder, payee, amount);
        (bool sent,) = payee.call{value: amount}("");
        require(sent, "payment failed");
    }
}
