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

/// @notice Settlement of off-chain limit orders with partial fills.
contract OrderSettlement is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Order {
        address maker;
        address sellToken;
        address buyToken;
        uint256 sellAmount;
        uint256 buyAmount;
        address receiver;
        uint256 expiry;
        uint256 salt;
    }

    bytes32 public constant ORDER_TYPEHASH = keccak256(
        "Order(address maker,address sellToken,address buyToken,uint256 sellAmount,uint256 buyAmount,"
        "uint256 expiry,uint256 salt)"
    );

    mapping(bytes32 => uint256) public filled;
    mapping(bytes32 => bool) public cancelled;
    mapping(address => uint256) public minSalt;

    event Filled(bytes32 indexed orderHash, address indexed taker, uint256 sold, uint256 bought);

    function domainSeparator() public view returns (bytes32) {
        return keccak256(
            abi.encode(
                keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)"),
                keccak256("OrderSettlement"),
                block.chainid,
                address(this)
            )
        );
    }

    function hashOrder(Order calldata o) public view returns (bytes32) {
        bytes memory head = abi.encode(ORDER_TYPEHASH, o.maker, o.sellToken, o.buyToken, o.sellAmount);
        bytes memory tail = abi.encode(o.buyAmount, o.expiry, o.salt);
        return keccak256(abi.encodePacked("\x19\x01", domainSeparator(), keccak256(bytes.concat(head, tail))));
    }

    function fill(Order calldata o, bytes memory signature, uint256 amount) external nonReentrant {
        bytes32 h = hashOrder(o);
        require(ECDSA.recover(h, signature) == o.maker, "not signed");
        require(block.timestamp <= o.expiry, "expired");
        require(!cancelled[h] && o.salt >= minSalt[o.maker], "cancelled");
        require(amount > 0 && filled[h] + amount <= o.sellAmount, "bad amount");
        filled[h] += amount;
        uint256 cost = (amount * o.buyAmount + o.sellAmount - 1) / o.sellAmount;
        address receiver = o.receiver == address(0) ? o.maker : o.receiver;
        IERC20(o.buyToken).safeTransferFrom(msg.sender, receiver, cost);
        IERC20(o.sellToken).safeTransferFrom(o.maker, msg.sender, amount);
        emit Filled(h, msg.sender, amount, cost);
    }

    function cancel(Order calldata o) external {
        require(msg.sender == o.maker, "not maker");
        cancelled[hashOrder(o)] = true;
    }

    function cancelBelow(uint256 salt) external {
        require(salt > minSalt[msg.sender], "not increasing");
        minSalt[msg.sender] = salt;
    }
}
