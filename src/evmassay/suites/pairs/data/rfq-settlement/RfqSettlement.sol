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

contract RfqSettlement is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Quote {
        address maker;
        address taker;
        IERC20 makerToken;
        IERC20 takerToken;
        uint128 makerAmount;
        uint128 takerAmount;
        uint64 expiry;
        uint256 salt;
    }

    bytes32 private constant QUOTE_TYPEHASH = keccak256(
        "Quote(address maker,address taker,address makerToken,uint128 makerAmount,uint128 takerAmount,uint64 expiry,uint256 salt)"
    );

    mapping(bytes32 => uint256) public filled;
    mapping(address => uint256) public minSalt;

    event Filled(bytes32 indexed quoteHash, address indexed taker, uint256 makerAmount, uint256 takerAmount);
    event Cancelled(bytes32 indexed quoteHash);

    function domainSeparator() public view returns (bytes32) {
        return keccak256(
            abi.encode(
                keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)"),
                keccak256("RfqSettlement"),
                block.chainid,
                address(this)
            )
        );
    }

    function hashQuote(Quote memory q) public view returns (bytes32) {
        bytes32 structHash = keccak256(
            abi.encode(
                QUOTE_TYPEHASH,
                q.maker,
                q.taker,
                q.makerToken,
                q.makerAmount,
                q.takerAmount,
                q.expiry,
                q.salt
            )
        );
        return keccak256(abi.encodePacked("\x19\x01", domainSeparator(), structHash));
    }

    function fill(Quote calldata q, uint128 amount, bytes calldata signature) external nonReentrant {
        require(block.timestamp <= q.expiry && q.salt >= minSalt[q.maker], "expired");
        require(q.taker == address(0) || q.taker == msg.sender, "taker");
        bytes32 quoteHash = hashQuote(q);
        require(ECDSA.recover(quoteHash, signature) == q.maker, "signature");
        require(amount > 0 && filled[quoteHash] + amount <= q.makerAmount, "size");
        filled[quoteHash] += amount;

        uint256 payment = (uint256(amount) * q.takerAmount + q.makerAmount - 1) / q.makerAmount;
        q.takerToken.safeTransferFrom(msg.sender, q.maker, payment);
        q.makerToken.safeTransferFrom(q.maker, msg.sender, amount);
        emit Filled(quoteHash, msg.sender, amount, payment);
    }

    function cancel(Quote calldata q) external {
        require(msg.sender == q.maker, "maker");
        bytes32 quoteHash = hashQuote(q);
        filled[quoteHash] = q.makerAmount;
        emit Cancelled(quoteHash);
    }

    function cancelBelow(uint256 salt) external {
        require(salt > minSalt[msg.sender], "salt");
        minSalt[msg.sender] = salt;
    }
}
