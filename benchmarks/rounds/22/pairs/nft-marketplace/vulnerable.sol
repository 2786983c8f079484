// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IERC721 {
    function ownerOf(uint256 tokenId) external view returns (address);
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract ListingExchange {
    struct Listing {
        address seller;
        address collection;
        uint256 tokenId;
        address currency;
        uint256 price;
        uint256 expiry;
        uint256 nonce;
    }

    bytes32 private constant LISTING_TYPEHASH = keccak256(
        "Listing(address seller,address collection,uint256 tokenId,uint256 price,uint256 expiry,uint256 nonce)"
    );
    uint256 public constant FEE_BPS = 150;

    address public immutable treasury;
    mapping(address => bool) public acceptedCurrency;
    mapping(address => bool) public listedCollection;
    mapping(address => mapping(uint256 => bool)) public nonceUsed;
    mapping(address => uint256) public minNonce;

    event Sold(address indexed collection, uint256 indexed tokenId, address buyer, uint256 price);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20[] memory currencies, IERC721[] memory collections, address treasury_) {
        require(treasury_ != address(0), "treasury");
        treasury = treasury_;
        for (uint256 i; i < currencies.length; ++i) acceptedCurrency[address(currencies[i])] = true;
        for (uint256 i; i < collections.length; ++i) listedCollection[address(collections[i])] = true;
    }

    function buy(Listing calldata l, bytes calldata signature) external nonReentrant {
        require(block.timestamp <= l.expiry, "expired");
        require(acceptedCurrency[l.currency] && listedCollection[l.collection], "unsupported");
        require(l.nonce >= minNonce[l.seller] && !nonceUsed[l.seller][l.nonce], "nonce");
        bytes32 structHash = keccak256(
            abi.encode(LISTING_TYPEHASH, l.seller, l.collection, l.tokenId, l.price, l.expiry, l.nonce)
        );
        bytes32 digest = keccak256(abi.encodePacked("\x19\x01", domainSeparator(), structHash));
        require(_recover(digest, signature) == l.seller, "signature");
        nonceUsed[l.seller][l.nonce] = true;

        uint256 fee = l.price * FEE_BPS / 10_000;
        _pull(IERC20(l.currency), msg.sender, l.price);
        _push(IERC20(l.currency), treasury, fee);
        _push(IERC20(l.currency), l.seller, l.price - fee);
        IERC721(l.collection).transferFrom(l.seller, msg.sender, l.tokenId);
        emit Sold(l.collection, l.tokenId, msg.sender, l.price);
    }

    function cancel(uint256 nonce) external {
        nonceUsed[msg.sender][nonce] = true;
    }

    function cancelBelow(uint256 nonce) external {
        require(nonce > minNonce[msg.sender], "nonce");
        minNonce[msg.sender] = nonce;
    }

    function domainSeparator() public view returns (bytes32) {
        return keccak256(
            abi.encode(
                keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)"),
                keccak256("ListingExchange"),
                block.chainid,
                address(this)
            )
        );
    }

    function _recover(bytes32 digest, bytes calldata sig) private pure returns (address signer) {
        require(sig.length == 65, "length");
        bytes32 s = bytes32(sig[32:64]);
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "s");
        signer = ecrecover(digest, uint8(sig[64]), bytes32(sig[:32]), s);
        require(signer != address(0), "signer");
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
