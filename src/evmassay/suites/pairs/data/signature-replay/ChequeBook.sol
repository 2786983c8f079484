// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

/// Current accounts with signed, numbered cheques. Only its payee can cash a cheque.
contract ChequeBook {
    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 public constant CHEQUE_TYPEHASH =
        keccak256("Cheque(address drawer,address payee,uint256 amount,uint256 number,uint256 expiry)");
    uint256 public constant SMALLEST_CHEQUE = 500 gwei;

    mapping(address => uint256) public funds;
    mapping(address => mapping(uint256 => bool)) public isVoid;

    event PaidIn(address indexed drawer, uint256 amount);
    event TakenOut(address indexed drawer, uint256 amount);
    event Stopped(address indexed drawer, uint256 indexed number);
    event Cashed(address indexed drawer, uint256 indexed number, address indexed payee, uint256 amount);

    function payIn() external payable {
        funds[msg.sender] += msg.value;
        emit PaidIn(msg.sender, msg.value);
    }

    function takeOut(uint256 amount) external {
        emit TakenOut(msg.sender, amount);
        _payFrom(msg.sender, amount);
    }

    function stopCheque(uint256 number) external {
        isVoid[msg.sender][number] = true;
        emit Stopped(msg.sender, number);
    }

    function cash(address drawer, uint256 amount, uint256 number, uint256 expiry, bytes calldata signature) external {
        require(block.timestamp <= expiry, "out of date");
        require(amount >= SMALLEST_CHEQUE, "amount too small");
        require(!isVoid[drawer][number], "cheque is void");
        bytes32 digest = chequeDigest(drawer, msg.sender, amount, number, expiry);
        require(ECDSA.recover(digest, signature) == drawer, "bad signature");
        emit Cashed(drawer, number, msg.sender, amount);
        _payFrom(drawer, amount);
    }

    function DOMAIN_SEPARATOR() public view returns (bytes32) {
        return keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("Cheques"), block.chainid, address(this)));
    }

    function chequeDigest(address drawer, address payee, uint256 amount, uint256 number, uint256 expiry)
        public
        view
        returns (bytes32)
    {
        bytes32 cheque = keccak256(abi.encode(CHEQUE_TYPEHASH, drawer, payee, amount, number, expiry));
        return keccak256(abi.encodePacked("\x19\x01", DOMAIN_SEPARATOR(), cheque));
    }

    function _payFrom(address drawer, uint256 amount) private {
        require(funds[drawer] >= amount, "not enough funds");
        funds[drawer] -= amount;
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }
}
