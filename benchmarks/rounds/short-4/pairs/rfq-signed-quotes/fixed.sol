// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract QuoteSettlement {
    struct Quote {
        address maker;
        IERC20 sellToken;
        IERC20 buyToken;
        uint256 sellAmount;
        uint256 buyAmount;
        uint256 nonce;
        uint256 expiry;
    }

    mapping(address => mapping(uint256 => bool)) public spent;

    event Settled(address indexed maker, address indexed taker, uint256 nonce);

    function cancel(uint256 nonce) external {
        spent[msg.sender][nonce] = true;
    }

    function quoteHash(Quote calldata q) public view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode("QuoteSettlement", block.chainid, address(this)));
        bytes32 terms = keccak256(abi.encode(q.maker, q.sellToken, q.buyToken, q.sellAmount, q.buyAmount, q.nonce, q.expiry));
        return keccak256(abi.encodePacked("\x19\x01", domain, terms));
    }

    function settle(Quote calldata q, uint8 v, bytes32 r, bytes32 s) external {
        require(block.timestamp <= q.expiry && !spent[q.maker][q.nonce], "unavailable");
        address signer = ecrecover(quoteHash(q), v, r, s);
        require(signer != address(0) && signer == q.maker, "bad signature");
        spent[q.maker][q.nonce] = true;
        require(q.buyToken.transferFrom(msg.sender, q.maker, q.buyAmount), "transfer failed");
        require(q.sellToken.transferFrom(q.maker, msg.sender, q.sellAmount), "transfer failed");
        emit Settled(q.maker, msg.sender, q.nonce);
    }
}
