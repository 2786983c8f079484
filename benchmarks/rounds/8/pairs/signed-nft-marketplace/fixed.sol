// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev For plain ERC-20 tokens: no transfer fees, rebasing or hooks.
library SafeTransfer {
    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IERC721 {
    function safeTransferFrom(address from, address to, uint256 id) external;
}

/// @notice Fixed-price NFT sales from off-chain listings.
contract Marketplace {
    using SafeTransfer for IERC20;

    struct Listing {
        address seller;
        address collection;
        uint256 tokenId;
        address currency;
        uint256 price;
        uint256 deadline;
        uint256 nonce;
    }

    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant LISTING_TYPEHASH = keccak256(
        "Listing(address seller,address collection,uint256 tokenId,address currency,uint256 price,uint256 deadline,uint256 nonce)"
    );
    uint256 public constant FEE_BPS = 150;

    address public immutable admin;
    mapping(address => bool) public allowedCurrency;
    mapping(address => mapping(uint256 => bool)) public nonceSpent;
    mapping(address => uint256) public minNonce;

    event Sold(address indexed collection, uint256 indexed tokenId, address buyer, uint256 price);

    constructor(address weth, address dai) {
        admin = msg.sender;
        allowedCurrency[weth] = true;
        allowedCurrency[dai] = true;
    }

    function setCurrency(address currency, bool allowed) external {
        require(msg.sender == admin, "not admin");
        allowedCurrency[currency] = allowed;
    }

    function cancel(uint256 nonce) external {
        nonceSpent[msg.sender][nonce] = true;
    }

    function cancelBelow(uint256 nonce) external {
        require(nonce > minNonce[msg.sender], "too low");
        minNonce[msg.sender] = nonce;
    }

    function buy(Listing calldata l, uint8 v, bytes32 r, bytes32 s) external {
        require(block.timestamp <= l.deadline, "expired");
        require(allowedCurrency[l.currency], "currency");
        require(l.nonce >= minNonce[l.seller] && !nonceSpent[l.seller][l.nonce], "nonce");
        address signer = ecrecover(_digest(l), v, r, s);
        require(signer != address(0) && signer == l.seller, "signature");
        nonceSpent[l.seller][l.nonce] = true;

        uint256 fee = l.price * FEE_BPS / 10_000;
        IERC20 currency = IERC20(l.currency);
        currency.pull(msg.sender, l.price);
        currency.push(l.seller, l.price - fee);
        if (fee > 0) currency.push(admin, fee);
        IERC721(l.collection).safeTransferFrom(l.seller, msg.sender, l.tokenId);
        emit Sold(l.collection, l.tokenId, msg.sender, l.price);
    }

    function _digest(Listing calldata l) internal view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("Marketplace"), block.chainid, address(this)));
        bytes32 body = keccak256(
            abi.encode(LISTING_TYPEHASH, l.seller, l.collection, l.tokenId, l.currency, l.price, l.deadline, l.nonce)
        );
        return keccak256(abi.encodePacked("\x19\x01", domain, body));
    }
}
