// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IERC1271 {
    function isValidSignature(bytes32 digest, bytes calldata sig) external view returns (bytes4);
}

contract RfqSettlement {
    struct Order {
        address maker;
        address taker;
        address sell;
        address buy;
        uint256 sellAmount;
        uint256 buyAmount;
        uint256 expiry;
        uint256 nonce;
    }
    bytes32 private constant ORDER_TYPE =
        keccak256(
            "Order(address maker,address taker,address sell,address buy,uint256 sellAmount,uint256 buyAmount,uint256 expiry,uint256 nonce)"
        );
    bytes32 private constant DOMAIN_TYPE =
        keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    mapping(bytes32 => uint256) public filled;
    mapping(address => mapping(uint256 => bool)) public cancelled;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Filled(bytes32 indexed digest, address indexed taker, uint256 amount, uint256 cost);

    function hashOrder(Order calldata o) public view returns (bytes32) {
        bytes32 domain = keccak256(
            abi.encode(DOMAIN_TYPE, keccak256("RfqSettlement"), block.chainid, address(this))
        );
        return keccak256(abi.encodePacked("\x19\x01", domain, keccak256(abi.encode(ORDER_TYPE, o))));
    }

    function cancel(uint256 nonce) external {
        cancelled[msg.sender][nonce] = true;
    }

    function fill(Order calldata o, bytes calldata sig, uint256 amount) external nonReentrant {
        require(block.timestamp <= o.expiry && !cancelled[o.maker][o.nonce], "inactive");
        require(o.taker == address(0) || o.taker == msg.sender, "not taker");
        bytes32 digest = hashOrder(o);
        require(_signed(o.maker, digest, sig), "not signed");
        filled[digest] += amount;
        require(amount > 0 && filled[digest] <= o.sellAmount, "bad amount");
        uint256 cost = (amount * o.buyAmount + o.sellAmount - 1) / o.sellAmount;
        SafeTransfer.safeTransferFrom(IERC20(o.buy), msg.sender, o.maker, cost);
        SafeTransfer.safeTransferFrom(IERC20(o.sell), o.maker, msg.sender, amount);
        emit Filled(digest, msg.sender, amount, cost);
    }

    function _signed(address maker, bytes32 digest, bytes calldata sig) internal view returns (bool) {
        if (maker.code.length == 0) return _recover(digest, sig) == maker;
        (bool ok, bytes memory ret) = maker.staticcall(
            abi.encodeCall(IERC1271.isValidSignature, (digest, sig))
        );
        return ok && ret.length == 32 && bytes32(ret) == bytes32(IERC1271.isValidSignature.selector);
    }

    function _recover(bytes32 digest, bytes calldata sig) internal pure returns (address signer) {
        require(sig.length == 65, "bad length");
        bytes32 s = bytes32(sig[32:64]);
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "bad s");
        signer = ecrecover(digest, uint8(sig[64]), bytes32(sig[0:32]), s);
        require(signer != address(0), "bad signature");
    }
}
library SafeTransfer {
    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        (bool ok, bytes memory ret) = address(token).call(
            abi.encodeCall(IERC20.transferFrom, (from, to, amount))
        );
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}
