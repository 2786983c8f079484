// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// One-way channels paid by signed running totals. Vouchers not cashed before expiry are void.
contract VoucherPaymentChannel {
    struct Channel { address payer; address payee; uint256 funded; uint256 cashed; uint256 expiry; bool closed; }

    uint256 private constant HALF_ORDER = 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0;
    Channel[] public channels;
    mapping(address => uint256) public credit;

    function open(address payee, uint256 duration) external payable returns (uint256) {
        require(payee != address(0) && msg.value > 0 && duration >= 1 days && duration <= 365 days, "terms");
        channels.push(Channel(msg.sender, payee, msg.value, 0, block.timestamp + duration, false));
        return channels.length - 1;
    }

    function topUp(uint256 id) external payable {
        Channel storage c = channels[id];
        require(msg.sender == c.payer && !c.closed && block.timestamp < c.expiry, "denied");
        c.funded += msg.value;
    }

    function digest(uint256 id, uint256 total) public view returns (bytes32) {
        bytes32 inner = keccak256(abi.encode(block.chainid, address(this), id, total));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", inner));
    }

    function cash(uint256 id, uint256 total, uint8 v, bytes32 r, bytes32 s) external {
        Channel storage c = channels[id];
        require(msg.sender == c.payee && !c.closed && block.timestamp < c.expiry, "denied");
        require(total > c.cashed && total <= c.funded, "amount");
        address signer = ecrecover(digest(id, total), v, r, s);
        require(uint256(s) <= HALF_ORDER && signer != address(0) && signer == c.payer, "signature");
        credit[c.payee] += total - c.cashed;
        c.cashed = total;
    }

    function close(uint256 id) external {
        Channel storage c = channels[id];
        require(!c.closed && (msg.sender == c.payee || block.timestamp >= c.expiry), "denied");
        c.closed = true;
        credit[c.payer] += c.funded - c.cashed;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
