// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

contract GaslessPayments {
    using SafeToken for IERC20;

    struct Payment {
        address from;
        address to;
        uint256 amount;
        uint256 fee;
        uint256 nonce;
        uint256 deadline;
    }

    bytes32 private constant DOMAIN_TYPE =
        keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant PAYMENT_TYPE =
        keccak256("Payment(address from,address to,uint256 amount,uint256 nonce,uint256 deadline)");

    IERC20 public immutable token;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(uint256 => bool)) public nonceUsed;

    event Paid(address indexed from, address indexed to, uint256 amount, address relayer, uint256 fee);

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(address account, uint256 amount) external {
        require(account != address(0), "zero address");
        token.pull(msg.sender, amount);
        balanceOf[account] += amount;
    }

    function withdraw(address to, uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        token.push(to, amount);
    }

    function cancelNonce(uint256 nonce) external {
        nonceUsed[msg.sender][nonce] = true;
    }

    function domainSeparator() public view returns (bytes32) {
        return keccak256(abi.encode(DOMAIN_TYPE, keccak256("GaslessPayments"), block.chainid, address(this)));
    }

    function digest(Payment calldata p) public view returns (bytes32) {
        bytes32 body = keccak256(abi.encode(PAYMENT_TYPE, p.from, p.to, p.amount, p.nonce, p.deadline));
        return keccak256(abi.encodePacked("\x19\x01", domainSeparator(), body));
    }

    function relay(Payment calldata p, uint8 v, bytes32 r, bytes32 s) external {
        require(block.timestamp <= p.deadline, "expired");
        require(p.to != address(0), "zero address");
        require(!nonceUsed[p.from][p.nonce], "nonce used");
        address signer = ecrecover(digest(p), v, r, s);
        require(signer != address(0) && signer == p.from, "bad signature");
        nonceUsed[p.from][p.nonce] = true;
        balanceOf[p.from] -= p.amount + p.fee;
        balanceOf[p.to] += p.amount;
        balanceOf[msg.sender] += p.fee;
        emit Paid(p.from, p.to, p.amount, msg.sender, p.fee);
    }
}
