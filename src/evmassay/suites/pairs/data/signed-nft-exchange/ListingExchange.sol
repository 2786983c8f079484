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

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

/// @notice Settles off-chain NFT listings signed under EIP-712.
contract ListingExchange {
    using SafeERC20 for IERC20;

    struct Listing {
        address seller;
        address collection;
        uint256 tokenId;
        address currency;
        uint256 price;
        uint256 expiry;
        uint256 nonce;
    }

    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant LISTING_TYPEHASH =
        keccak256("Listing(address seller,address collection,uint256 tokenId,uint256 price,uint256 expiry,uint256 nonce)");
    uint256 public constant FEE_BPS = 200;

    address public immutable treasury;
    mapping(address => mapping(uint256 => bool)) public nonceUsed;
    mapping(address => uint256) public minNonce;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Filled(address indexed seller, address indexed buyer, uint256 nonce);

    constructor(address treasury_) {
        require(treasury_ != address(0), "treasury");
        treasury = treasury_;
    }

    function domainSeparator() public view returns (bytes32) {
        return keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("ListingExchange"), block.chainid, address(this)));
    }

    function hashListing(Listing memory l) public view returns (bytes32) {
        bytes32 structHash =
            keccak256(abi.encode(LISTING_TYPEHASH, l.seller, l.collection, l.tokenId, l.price, l.expiry, l.nonce));
        return keccak256(abi.encodePacked("\x19\x01", domainSeparator(), structHash));
    }

    function cancel(uint256 nonce) external {
        nonceUsed[msg.sender][nonce] = true;
    }

    function cancelBelow(uint256 nonce) external {
        require(nonce > minNonce[msg.sender], "nonce");
        minNonce[msg.sender] = nonce;
    }

    function buy(Listing memory l, uint8 v, bytes32 r, bytes32 s) external nonReentrant {
        require(block.timestamp <= l.expiry, "expired");
        require(l.nonce >= minNonce[l.seller] && !nonceUsed[l.seller][l.nonce], "nonce");
        address signer = ecrecover(hashListing(l), v, r, s);
        require(signer != address(0) && signer == l.seller, "signature");
        nonceUsed[l.seller][l.nonce] = true;

        uint256 fee = l.price * FEE_BPS / 10000;
        IERC20(l.currency).safeTransferFrom(msg.sender, treasury, fee);
        IERC20(l.currency).safeTransferFrom(msg.sender, l.seller, l.price - fee);
        IERC721(l.collection).transferFrom(l.seller, msg.sender, l.tokenId);
        emit Filled(l.seller, msg.sender, l.nonce);
    }
}
