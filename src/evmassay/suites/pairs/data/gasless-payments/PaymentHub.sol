// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

library ECDSA {
    function recover(bytes32 hash, bytes calldata sig) internal pure returns (address signer) {
        require(sig.length == 65, "length");
        bytes32 s = bytes32(sig[32:64]);
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "s");
        signer = ecrecover(hash, uint8(sig[64]), bytes32(sig[0:32]), s);
        require(signer != address(0), "signer");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

contract PaymentHub is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Payment {
        address payer;
        address payee;
        address relayer;
        uint256 amount;
        uint256 relayFee;
        uint256 nonce;
        uint256 deadline;
    }

    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant PAYMENT_TYPEHASH = keccak256(
        "Payment(address payer,address payee,address relayer,uint256 amount,uint256 relayFee,uint256 nonce,uint256 deadline)"
    );

    IERC20 public immutable token;
    mapping(address => uint256) public balances;
    mapping(address => uint256) public nonces;

    event Paid(address indexed payer, address indexed payee, uint256 amount);

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(address account, uint256 amount) external nonReentrant {
        require(account != address(0), "account");
        balances[account] += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(uint256 amount, address to) external nonReentrant {
        balances[msg.sender] -= amount;
        token.safeTransfer(to, amount);
    }

    function pay(address payee, uint256 amount) external {
        _move(msg.sender, payee, amount);
    }

    function payWithSignature(Payment calldata p, bytes calldata signature) external {
        require(block.timestamp <= p.deadline, "expired");
        require(msg.sender == p.relayer, "relayer");
        require(p.nonce == nonces[p.payer], "nonce");
        require(ECDSA.recover(digest(p), signature) == p.payer, "signature");
        _move(p.payer, p.payee, p.amount);
        if (p.relayFee > 0) _move(p.payer, msg.sender, p.relayFee);
    }

    function revokePending() external {
        nonces[msg.sender]++;
    }

    function digest(Payment calldata p) public view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("PaymentHub"), block.chainid, address(this)));
        return keccak256(abi.encodePacked("\x19\x01", domain, keccak256(abi.encode(PAYMENT_TYPEHASH, p))));
    }

    function _move(address from, address to, uint256 amount) internal {
        require(to != address(0), "payee");
        balances[from] -= amount;
        balances[to] += amount;
        emit Paid(from, to, amount);
    }
}
