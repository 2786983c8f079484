// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract PaymentChannels {
    struct Channel { address payer; address payee; uint256 deposit; uint256 redeemed; uint256 expiry; }

    IERC20 public immutable token;
    mapping(bytes32 => Channel) public channels;
    mapping(address => uint256) public opened;

    constructor(IERC20 token_) {
        token = token_;
    }

    function open(address payee, uint256 amount, uint256 duration) external returns (bytes32 id) {
        require(payee != address(0) && duration >= 1 days && duration <= 365 days, "bad channel");
        id = keccak256(abi.encode(msg.sender, payee, opened[msg.sender]++));
        require(channels[id].payer == address(0), "exists");
        channels[id] = Channel(msg.sender, payee, amount, 0, block.timestamp + duration);
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function voucherHash(bytes32 id, uint256 cumulative) public view returns (bytes32) {
        bytes32 inner = keccak256(abi.encode(block.chainid, address(this), id, cumulative));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", inner));
    }

    function redeem(bytes32 id, uint256 cumulative, uint8 v, bytes32 r, bytes32 s) external {
        Channel storage c = channels[id];
        require(msg.sender == c.payee, "not payee");
        require(ecrecover(voucherHash(id, cumulative), v, r, s) == c.payer, "bad signature");
        require(cumulative > c.redeemed && cumulative <= c.deposit, "bad amount");
        uint256 amount = cumulative - c.redeemed;
        c.redeemed = cumulative;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }

    function close(bytes32 id) external {
        Channel memory c = channels[id];
        require(msg.sender == c.payee || (msg.sender == c.payer && block.timestamp > c.expiry), "not allowed");
        delete channels[id];
        require(token.transfer(c.payer, c.deposit - c.redeemed), "transfer failed");
    }
}
