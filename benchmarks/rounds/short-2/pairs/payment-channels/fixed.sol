// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract PaymentChannels {
    struct Channel {
        address payer;
        address payee;
        uint256 deposit;
        uint256 paid;
        uint256 expiresAt;
    }

    IERC20 public immutable token;
    Channel[] public channels;

    constructor(IERC20 token_) {
        token = token_;
    }

    function open(address payee, uint256 amount, uint256 duration) external returns (uint256) {
        require(payee != address(0) && duration >= 1 days, "terms");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        channels.push(Channel(msg.sender, payee, amount, 0, block.timestamp + duration));
        return channels.length - 1;
    }

    function redeem(uint256 id, uint256 total, uint8 v, bytes32 r, bytes32 s) external {
        Channel storage c = channels[id];
        require(msg.sender == c.payee && block.timestamp < c.expiresAt, "not allowed");
        require(total > c.paid && total <= c.deposit, "total");
        bytes32 body = keccak256(abi.encode(block.chainid, address(this), id, c.payer, c.payee, total));
        bytes32 digest = keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", body));
        require(ecrecover(digest, v, r, s) == c.payer, "signature");
        uint256 amount = total - c.paid;
        c.paid = total;
        require(token.transfer(c.payee, amount), "transfer");
    }

    function reclaim(uint256 id) external {
        Channel storage c = channels[id];
        require(msg.sender == c.payer && block.timestamp >= c.expiresAt, "not allowed");
        uint256 rest = c.deposit - c.paid;
        c.deposit = c.paid;
        require(token.transfer(c.payer, rest), "transfer");
    }
}
