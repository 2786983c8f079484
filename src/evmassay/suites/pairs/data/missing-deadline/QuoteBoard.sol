// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

interface IERC20 {
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Settles signed offers to sell a token for ether. Makers keep their tokens until an offer is filled.
contract QuoteBoard {
    struct Offer {
        address maker;
        uint256 quantity;
        uint256 price;
        uint256 goodUntil;
        uint256 serial;
    }

    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant OFFER_TYPEHASH =
        keccak256("Offer(address maker,uint256 quantity,uint256 price,uint256 goodUntil,uint256 serial)");
    uint256 public constant SMALLEST_PRICE = 1000 gwei;

    IERC20 public immutable token;
    mapping(address => mapping(uint256 => bool)) public isSpent;
    mapping(address => uint256) public proceeds;

    event Announced(Offer offer, uint8 v, bytes32 r, bytes32 s);
    event Filled(address indexed maker, uint256 indexed serial, address indexed taker);
    event Cancelled(address indexed maker, uint256 indexed serial);

    constructor(IERC20 token_) {
        token = token_;
    }

    function digestOf(Offer calldata offer) public view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("Quotes"), block.chainid, address(this)));
        return keccak256(abi.encodePacked("\x19\x01", domain, keccak256(abi.encode(OFFER_TYPEHASH, offer))));
    }

    /// Optional: puts an offer where indexers find it.
    function announce(Offer calldata offer, uint8 v, bytes32 r, bytes32 s) external {
        require(block.timestamp <= offer.goodUntil, "expired");
        _verify(offer, v, r, s);
        emit Announced(offer, v, r, s);
    }

    function fill(Offer calldata offer, uint8 v, bytes32 r, bytes32 s) external payable {
        require(msg.value == offer.price, "wrong payment");
        _verify(offer, v, r, s);
        isSpent[offer.maker][offer.serial] = true;
        proceeds[offer.maker] += msg.value;
        require(token.transferFrom(offer.maker, msg.sender, offer.quantity), "transfer failed");
        emit Filled(offer.maker, offer.serial, msg.sender);
    }

    function cancel(uint256 serial) external {
        isSpent[msg.sender][serial] = true;
        emit Cancelled(msg.sender, serial);
    }

    function collect() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }

    function _verify(Offer calldata offer, uint8 v, bytes32 r, bytes32 s) private view {
        require(offer.price >= SMALLEST_PRICE, "price too small");
        require(!isSpent[offer.maker][offer.serial], "filled or cancelled");
        address signer = ecrecover(digestOf(offer), v, r, s);
        require(signer != address(0) && signer == offer.maker, "bad signature");
    }
}
