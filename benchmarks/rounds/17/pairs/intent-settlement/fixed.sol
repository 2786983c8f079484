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

library ECDSA {
    function recover(bytes32 digest, bytes calldata sig) internal pure returns (address signer) {
        require(sig.length == 65, "signature length");
        bytes32 s = bytes32(sig[32:64]);
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "signature s");
        signer = ecrecover(digest, uint8(sig[64]), bytes32(sig[0:32]), s);
        require(signer != address(0), "signature invalid");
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

/// Settles signed swap intents, whole or in parts, against solver inventory.
contract IntentSettler is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Intent {
        address maker;
        address receiver;
        IERC20 sellToken;
        IERC20 buyToken;
        uint128 sellAmount;
        uint128 buyAmount;
        uint64 deadline;
        uint64 epoch;
        uint256 salt;
        bool allowPartial;
    }

    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant INTENT_TYPEHASH = keccak256(
        "Intent(address maker,address receiver,address sellToken,address buyToken,uint128 sellAmount,uint128 buyAmount,uint64 deadline,uint64 epoch,uint256 salt,bool allowPartial)"
    );

    mapping(bytes32 => uint256) public sold;
    mapping(bytes32 => bool) public cancelled;
    mapping(address => uint64) public epochOf;

    event Filled(bytes32 indexed id, address indexed solver, uint256 amountIn, uint256 amountOut);
    event Cancelled(bytes32 indexed id);

    function hashIntent(Intent calldata intent) public view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("IntentSettler"), block.chainid, address(this)));
        return keccak256(abi.encodePacked("\x19\x01", domain, keccak256(abi.encode(INTENT_TYPEHASH, intent))));
    }

    function fill(Intent calldata intent, bytes calldata signature, uint256[] calldata slices) external nonReentrant {
        bytes32 id = hashIntent(intent);
        require(ECDSA.recover(id, signature) == intent.maker, "bad signer");
        require(block.timestamp <= intent.deadline, "expired");
        require(!cancelled[id] && intent.epoch == epochOf[intent.maker], "cancelled");

        uint256 amountIn;
        uint256 amountOut;
        for (uint256 i; i < slices.length; ++i) {
            amountIn += slices[i];
            amountOut += (slices[i] * intent.buyAmount + intent.sellAmount - 1) / intent.sellAmount;
        }
        require(amountIn > 0 && sold[id] + amountIn <= intent.sellAmount, "bad amount");
        require(intent.allowPartial || (slices.length == 1 && amountIn == intent.sellAmount), "fill or kill");
        sold[id] += amountIn;

        address receiver = intent.receiver == address(0) ? intent.maker : intent.receiver;
        intent.buyToken.safeTransferFrom(msg.sender, receiver, amountOut);
        intent.sellToken.safeTransferFrom(intent.maker, msg.sender, amountIn);
        emit Filled(id, msg.sender, amountIn, amountOut);
    }

    function cancel(Intent calldata intent) external {
        require(msg.sender == intent.maker, "not maker");
        bytes32 id = hashIntent(intent);
        cancelled[id] = true;
        emit Cancelled(id);
    }

    function cancelAll() external {
        ++epochOf[msg.sender];
    }
}
