// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

library ECDSA {
    uint256 private constant HALF_ORDER = 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0;

    function recover(bytes32 digest, bytes calldata sig) internal pure returns (address signer) {
        require(sig.length == 65, "signature length");
        bytes32 s = bytes32(sig[32:64]);
        require(uint256(s) <= HALF_ORDER, "signature s");
        signer = ecrecover(digest, uint8(sig[64]), bytes32(sig[0:32]), s);
        require(signer != address(0), "signature invalid");
    }
}

/// @notice Settles off-chain EIP-712 listings for a single collection.
contract ListingExchange is ReentrancyGuard {
    using TokenOps for IERC20;

    struct Listing {
        address seller;
        uint256 tokenId;
        IERC20 currency;
        uint256 price;
        uint256 expiry;
        uint256 nonce;
    }

    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
    bytes32 private constant LISTING_TYPEHASH =
        keccak256("Listing(address seller,uint256 tokenId,address currency,uint256 price,uint256 expiry,uint256 nonce)");
    uint256 public constant FEE_BPS = 150;

    IERC721 public immutable collection;
    address public immutable treasury;

    mapping(IERC20 => bool) public isCurrency;
    mapping(IERC20 => uint256) public fees;
    mapping(address => uint256) public minNonce;
    mapping(address => mapping(uint256 => bool)) public nonceUsed;

    event Sold(uint256 indexed tokenId, address indexed seller, address indexed buyer, IERC20 currency, uint256 price);
    event Cancelled(address indexed seller, uint256 nonce);
    event CancelledBelow(address indexed seller, uint256 nonce);

    /// @param currencies Accepted payment tokens, such as WETH, DAI and USDC.
    constructor(IERC721 collection_, IERC20[] memory currencies, address treasury_) {
        require(treasury_ != address(0), "zero treasury");
        collection = collection_;
        treasury = treasury_;
        for (uint256 i; i < currencies.length; ++i) {
            isCurrency[currencies[i]] = true;
        }
    }

    function buy(Listing calldata l, bytes calldata signature) external nonReentrant {
        require(block.timestamp <= l.expiry, "expired");
        require(isCurrency[l.currency], "currency not accepted");
        require(l.nonce >= minNonce[l.seller] && !nonceUsed[l.seller][l.nonce], "nonce spent");
        require(ECDSA.recover(hashListing(l), signature) == l.seller, "not signed by seller");
        nonceUsed[l.seller][l.nonce] = true;

        uint256 fee = (l.price * FEE_BPS) / 10_000;
        fees[l.currency] += fee;
        l.currency.pull(msg.sender, l.price);
        l.currency.push(l.seller, l.price - fee);
        collection.safeTransferFrom(l.seller, msg.sender, l.tokenId);
        emit Sold(l.tokenId, l.seller, msg.sender, l.currency, l.price);
    }

    function cancel(uint256 nonce) external {
        nonceUsed[msg.sender][nonce] = true;
        emit Cancelled(msg.sender, nonce);
    }

    function cancelBelow(uint256 nonce) external {
        require(nonce > minNonce[msg.sender], "not higher");
        minNonce[msg.sender] = nonce;
        emit CancelledBelow(msg.sender, nonce);
    }

    function collectFees(IERC20 currency) external nonReentrant {
        uint256 amount = fees[currency];
        fees[currency] = 0;
        currency.push(treasury, amount);
    }

    function domainSeparator() public view returns (bytes32) {
        return keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("ListingExchange"), keccak256("1"), block.chainid, address(this)));
    }

    function hashListing(Listing calldata l) public view returns (bytes32) {
        bytes32 body = keccak256(abi.encode(LISTING_TYPEHASH, l.seller, l.tokenId, l.currency, l.price, l.expiry, l.nonce));
        return keccak256(abi.encodePacked("\x19\x01", domainSeparator(), body));
    }
}
