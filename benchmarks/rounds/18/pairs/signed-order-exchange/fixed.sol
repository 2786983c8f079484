// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

contract OrderSettlement {
    using SafeERC20 for IERC20;

    struct Order {
        address maker;
        address taker;
        IERC20 makerToken;
        IERC20 takerToken;
        uint256 makerAmount;
        uint256 takerAmount;
        uint256 expiry;
        uint256 nonce;
    }

    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
    bytes32 private constant ORDER_TYPEHASH = keccak256(
        "Order(address maker,address taker,address makerToken,address takerToken,uint256 makerAmount,uint256 takerAmount,uint256 expiry,uint256 nonce)"
    );
    uint256 private constant HALF_ORDER = 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0;

    mapping(bytes32 => uint256) public filled;
    mapping(bytes32 => bool) public cancelled;
    mapping(address => uint256) public minNonce;

    event Filled(bytes32 indexed orderHash, address indexed taker, uint256 makerAmount, uint256 takerAmount);
    event Cancelled(bytes32 indexed orderHash);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    function domainSeparator() public view returns (bytes32) {
        return keccak256(
            abi.encode(DOMAIN_TYPEHASH, keccak256("OrderSettlement"), keccak256("1"), block.chainid, address(this))
        );
    }

    function hashOrder(Order calldata o) public view returns (bytes32) {
        bytes32 structHash = keccak256(
            abi.encode(
                ORDER_TYPEHASH,
                o.maker,
                o.taker,
                o.makerToken,
                o.takerToken,
                o.makerAmount,
                o.takerAmount,
                o.expiry,
                o.nonce
            )
        );
        return keccak256(abi.encodePacked("\x19\x01", domainSeparator(), structHash));
    }

    function fill(Order calldata o, bytes calldata signature, uint256 amount) external nonReentrant returns (uint256 cost) {
        require(block.timestamp <= o.expiry, "expired");
        require(o.taker == address(0) || o.taker == msg.sender, "private order");
        bytes32 orderHash = hashOrder(o);
        require(!cancelled[orderHash] && o.nonce >= minNonce[o.maker], "cancelled");
        require(_recover(orderHash, signature) == o.maker, "bad signature");
        require(amount > 0 && filled[orderHash] + amount <= o.makerAmount, "bad amount");

        filled[orderHash] += amount;
        cost = (amount * o.takerAmount + o.makerAmount - 1) / o.makerAmount;
        o.takerToken.safeTransferFrom(msg.sender, o.maker, cost);
        o.makerToken.safeTransferFrom(o.maker, msg.sender, amount);
        emit Filled(orderHash, msg.sender, amount, cost);
    }

    function cancel(Order calldata o) external {
        require(o.maker == msg.sender, "not maker");
        bytes32 orderHash = hashOrder(o);
        cancelled[orderHash] = true;
        emit Cancelled(orderHash);
    }

    function cancelBelow(uint256 nonce) external {
        require(nonce > minNonce[msg.sender], "nonce too low");
        minNonce[msg.sender] = nonce;
    }

    function _recover(bytes32 hash, bytes calldata signature) internal pure returns (address signer) {
        require(signature.length == 65, "bad length");
        bytes32 s = bytes32(signature[32:64]);
        require(uint256(s) <= HALF_ORDER, "bad s");
        signer = ecrecover(hash, uint8(signature[64]), bytes32(signature[0:32]), s);
        require(signer != address(0), "bad signer");
    }
}
