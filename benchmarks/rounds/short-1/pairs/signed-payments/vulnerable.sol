// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract PaymentHub {
    bytes32 private constant DOMAIN = keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant PAYMENT =
        keccak256("Payment(address payer,address payee,uint256 amount,uint256 salt,uint256 deadline)");
    IERC20 public immutable token;
    mapping(address => uint256) public balances;
    mapping(bytes32 => bool) public settled;

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(uint256 amount) external {
        balances[msg.sender] += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function withdraw(uint256 amount) external {
        balances[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount), "transfer");
    }

    function hashPayment(address payer, address payee, uint256 amount, uint256 salt, uint256 deadline)
        public
        view
        returns (bytes32)
    {
        bytes32 domain = keccak256(abi.encode(DOMAIN, keccak256("PaymentHub"), block.chainid, address(this)));
        bytes32 body = keccak256(abi.encode(PAYMENT, payer, payee, amount, salt, deadline));
        return keccak256(abi.encodePacked("\x19\x01", domain, body));
    }

    function settle(address payer, uint256 amount, uint256 salt, uint256 deadline, uint8 v, bytes32 r, bytes32 s)
        external
    {
        require(block.timestamp <= deadline, "expired");
        bytes32 digest = hashPayment(payer, msg.sender, amount, salt, deadline);
        require(payer != address(0) && ecrecover(digest, v, r, s) == payer, "signature");
        bytes32 key = keccak256(abi.encode(v, r, s));
        require(!settled[key], "settled");
        settled[key] = true;
        balances[payer] -= amount;
        balances[msg.sender] += amount;
    }
}
