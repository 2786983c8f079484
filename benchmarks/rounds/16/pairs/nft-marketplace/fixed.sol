// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

/// @notice Settles off-chain EIP-712 listings for a single collection.
contract ListingExchange {
    using SafeERC20 for IERC20;

    struct Listing {
        address seller;
        uint256 tokenId;
        address currency;
        uint256 price;
        uint256 expiry;
        uint256 nonce;
    }

    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
    bytes32 private constant LISTING_TYPEHASH =
        keccak256("Listing(address seller,uint256 tokenId,address currency,uint256 price,uint256 expiry,uint256 nonce)");
    uint256 private constant HALF_ORDER = 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0;
    uint256 public constant FEE_BPS = 150;

    IERC721 public immutable collection;
    address public immutable treasury;
    mapping(address => bool) public accepted;
    mapping(address => uint256) public fees;
    mapping(address => mapping(uint256 => bool)) public nonceUsed;

    event Sold(uint256 indexed tokenId, address indexed seller, address indexed buyer, uint256 price);
    event Cancelled(address indexed seller, uint256 nonce);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    /// @param currencies Settlement tokens, for example WETH, USDC and DAI.
    constructor(IERC721 collection_, address treasury_, IERC20[] memory currencies) {
        require(treasury_ != address(0), "zero treasury");
        collection = collection_;
        treasury = treasury_;
        for (uint256 i; i < currencies.length; ++i) {
            accepted[address(currencies[i])] = true;
        }
    }

    function buy(Listing calldata l, uint8 v, bytes32 r, bytes32 s) external nonReentrant {
        require(block.timestamp <= l.expiry, "expired");
        require(accepted[l.currency], "currency not accepted");
        require(!nonceUsed[l.seller][l.nonce], "nonce used");
        require(uint256(s) <= HALF_ORDER, "bad signature");
        address signer = ecrecover(digest(l), v, r, s);
        require(signer != address(0) && signer == l.seller, "bad signature");
        nonceUsed[l.seller][l.nonce] = true;

        uint256 fee = l.price * FEE_BPS / 10_000;
        fees[l.currency] += fee;
        IERC20(l.currency).pull(msg.sender, l.price);
        IERC20(l.currency).safeTransfer(l.seller, l.price - fee);
        collection.safeTransferFrom(l.seller, msg.sender, l.tokenId);
        emit Sold(l.tokenId, l.seller, msg.sender, l.price);
    }

    function cancel(uint256[] calldata nonces) external {
        for (uint256 i; i < nonces.length; ++i) {
            nonceUsed[msg.sender][nonces[i]] = true;
            emit Cancelled(msg.sender, nonces[i]);
        }
    }

    function collectFees(address currency) external nonReentrant {
        uint256 amount = fees[currency];
        fees[currency] = 0;
        IERC20(currency).safeTransfer(treasury, amount);
    }

    function domainSeparator() public view returns (bytes32) {
        return keccak256(
            abi.encode(DOMAIN_TYPEHASH, keccak256("ListingExchange"), keccak256("1"), block.chainid, address(this))
        );
    }

    function digest(Listing calldata l) public view returns (bytes32) {
        bytes32 structHash =
            keccak256(abi.encode(LISTING_TYPEHASH, l.seller, l.tokenId, l.currency, l.price, l.expiry, l.nonce));
        return keccak256(abi.encodePacked("\x19\x01", domainSeparator(), structHash));
    }
}
