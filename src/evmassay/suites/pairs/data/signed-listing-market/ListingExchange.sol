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
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

library ECDSA {
    function recover(bytes32 digest, uint8 v, bytes32 r, bytes32 s) internal pure returns (address signer) {
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "bad s");
        signer = ecrecover(digest, v, r, s);
        require(signer != address(0), "bad signature");
    }
}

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

    bytes32 private constant TYPEHASH = keccak256(
        "Listing(address seller,address collection,uint256 tokenId,uint256 price,uint256 expiry,uint256 nonce)"
    );
    uint256 public constant FEE_BPS = 100;
    address public immutable treasury;
    mapping(address => bool) public accepted;
    mapping(address => mapping(uint256 => bool)) public spent;

    event Sold(address indexed seller, address indexed buyer, address collection, uint256 tokenId);

    constructor(address treasury_, address[] memory currencies) {
        treasury = treasury_;
        for (uint256 i; i < currencies.length; ++i) accepted[currencies[i]] = true;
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

    function hashListing(Listing calldata l) public view returns (bytes32) {
        bytes32 body = keccak256(abi.encode(TYPEHASH, l.seller, l.collection, l.tokenId, l.price, l.expiry, l.nonce));
        return keccak256(abi.encodePacked("\x19\x01", domainSeparator(), body));
    }

    function cancel(uint256 nonce) external {
        spent[msg.sender][nonce] = true;
    }

    function buy(Listing calldata l, uint8 v, bytes32 r, bytes32 s) external {
        require(block.timestamp <= l.expiry, "expired");
        require(accepted[l.currency], "currency not accepted");
        require(!spent[l.seller][l.nonce], "nonce spent");
        require(ECDSA.recover(hashListing(l), v, r, s) == l.seller, "wrong signer");
        spent[l.seller][l.nonce] = true;
        uint256 fee = l.price * FEE_BPS / 10_000;
        IERC20(l.currency).safeTransferFrom(msg.sender, treasury, fee);
        IERC20(l.currency).safeTransferFrom(msg.sender, l.seller, l.price - fee);
        IERC721(l.collection).transferFrom(l.seller, msg.sender, l.tokenId);
        emit Sold(l.seller, msg.sender, l.collection, l.tokenId);
    }
}
