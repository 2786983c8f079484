// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

library ECDSA {
    function recover(bytes32 digest, bytes memory sig) internal pure returns (address signer) {
        require(sig.length == 65, "bad signature length");
        (bytes32 r, bytes32 s) = abi.decode(sig, (bytes32, bytes32));
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "bad s");
        signer = ecrecover(digest, uint8(sig[64]), r, s);
        require(signer != address(0), "bad signature");
    }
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

interface IERC1271 {
    function isValidSignature(bytes32 digest, bytes calldata signature) external view returns (bytes4);
}

/// @title Settlement of off-chain limit orders with partial fills
contract OrderSettlement is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Order {
        address maker;
        address receiver;
        IERC20 sellToken;
        IERC20 buyToken;
        uint256 sellAmount;
        uint256 buyAmount;
        uint256 expiry;
        uint256 epoch;
        uint256 salt;
    }

    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant ORDER_TYPEHASH = keccak256(
        "Order(address maker,address receiver,address sellToken,address buyToken,uint256 sellAmount,uint256 buyAmount,uint256 expiry,uint256 epoch,uint256 salt)"
    );

    address public immutable feeCollector;
    uint256 public immutable takerFeeBps;
    mapping(bytes32 => uint256) public filled;
    mapping(address => uint256) public epochOf;

    event Filled(bytes32 indexed digest, address indexed taker, uint256 sold, uint256 paid);
    event Cancelled(bytes32 indexed digest);

    constructor(address feeCollector_, uint256 takerFeeBps_) {
        require(feeCollector_ != address(0) && takerFeeBps_ <= 100, "bad fee");
        feeCollector = feeCollector_;
        takerFeeBps = takerFeeBps_;
    }

    function domainSeparator() public view returns (bytes32) {
        return keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("OrderSettlement"), block.chainid, address(this)));
    }

    function hashOrder(Order memory o) public view returns (bytes32) {
        bytes memory head = abi.encode(ORDER_TYPEHASH, o.maker, o.receiver, o.sellToken, o.buyToken);
        bytes memory tail = abi.encode(o.sellAmount, o.buyAmount, o.expiry, o.epoch, o.salt);
        return keccak256(abi.encodePacked("\x19\x01", domainSeparator(), keccak256(bytes.concat(head, tail))));
    }

    function fill(Order memory o, bytes memory signature, uint256 amount) external nonReentrant returns (uint256 paid) {
        require(block.timestamp <= o.expiry && o.epoch == epochOf[o.maker], "order expired");
        bytes32 digest = hashOrder(o);
        _verify(o.maker, digest, signature);
        require(amount > 0 && amount <= o.sellAmount - filled[digest], "bad amount");
        filled[digest] += amount;

        paid = (amount * o.buyAmount + o.sellAmount - 1) / o.sellAmount;
        uint256 fee = paid * takerFeeBps / 10_000;
        o.buyToken.safeTransferFrom(msg.sender, o.receiver == address(0) ? o.maker : o.receiver, paid);
        if (fee > 0) o.buyToken.safeTransferFrom(msg.sender, feeCollector, fee);
        o.sellToken.safeTransferFrom(o.maker, msg.sender, amount);
        emit Filled(digest, msg.sender, amount, paid);
    }

    function cancel(Order memory o) external {
        require(msg.sender == o.maker, "not maker");
        bytes32 digest = hashOrder(o);
        filled[digest] = o.sellAmount;
        emit Cancelled(digest);
    }

    function cancelAll() external {
        ++epochOf[msg.sender];
    }

    function _verify(address maker, bytes32 digest, bytes memory signature) private view {
        if (maker.code.length > 0) {
            require(IERC1271(maker).isValidSignature(digest, signature) == IERC1271.isValidSignature.selector, "bad signer");
        } else {
            require(ECDSA.recover(digest, signature) == maker, "bad signer");
        }
    }
}
