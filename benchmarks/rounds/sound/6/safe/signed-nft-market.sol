// Intended: signed asks and bids for NFTs are matched by anyone, and the matcher keeps the spread between the two prices.
// Intended: the seller receives his ask less a fixed 2% market fee, and each signed nonce is good for one trade.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

contract SignedNftMarket {
    struct Order { address trader; bool isBid; IERC721 nft; uint256 tokenId; uint256 price; uint256 expiry; uint256 nonce; }
    struct Sig { uint8 v; bytes32 r; bytes32 s; }

    bytes32 private constant ORDER =
        keccak256("Order(address trader,bool isBid,address nft,uint256 tokenId,uint256 price,uint256 expiry,uint256 nonce)");
    IERC20 public immutable currency;
    address public immutable feeTo;
    mapping(address => mapping(uint256 => bool)) public used;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 currency_, address feeTo_) {
        currency = currency_;
        feeTo = feeTo_;
    }

    function take(Order calldata o, Sig calldata sig) external nonReentrant {
        _consume(o, sig);
        if (o.isBid) _trade(o, msg.sender, o.trader);
        else _trade(o, o.trader, msg.sender);
    }

    function matchOrders(Order calldata ask, Sig calldata askSig, Order calldata bid, Sig calldata bidSig) external nonReentrant {
        require(!ask.isBid && bid.isBid && bid.price >= ask.price, "sides");
        require(ask.nft == bid.nft && ask.tokenId == bid.tokenId, "item");
        _consume(ask, askSig);
        _consume(bid, bidSig);
        currency.safeTransferFrom(bid.trader, msg.sender, bid.price - ask.price);
        _trade(ask, ask.trader, bid.trader);
    }

    function cancel(uint256 nonce) external {
        used[msg.sender][nonce] = true;
    }

    function _consume(Order calldata o, Sig calldata sig) private {
        require(block.timestamp <= o.expiry && !used[o.trader][o.nonce], "dead order");
        require(_recover(_digest(keccak256(abi.encode(ORDER, o))), sig.v, sig.r, sig.s) == o.trader, "signer");
        used[o.trader][o.nonce] = true;
    }

    function _trade(Order calldata o, address seller, address buyer) private {
        require(seller != buyer && o.nft.ownerOf(o.tokenId) == seller, "seller");
        uint256 fee = o.price / 50;
        currency.safeTransferFrom(buyer, feeTo, fee);
        currency.safeTransferFrom(buyer, seller, o.price - fee);
        o.nft.transferFrom(seller, buyer, o.tokenId);
    }

    function _digest(bytes32 structHash) private view returns (bytes32) {
        bytes32 domainType = keccak256("EIP712Domain(uint256 chainId,address verifyingContract)");
        bytes32 domain = keccak256(abi.encode(domainType, block.chainid, address(this)));
        return keccak256(abi.encodePacked("\x19\x01", domain, structHash));
    }

    function _recover(bytes32 digest, uint8 v, bytes32 r, bytes32 s) private pure returns (address signer) {
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "bad s");
        signer = ecrecover(digest, v, r, s);
        require(signer != address(0), "bad signature");
    }
}
