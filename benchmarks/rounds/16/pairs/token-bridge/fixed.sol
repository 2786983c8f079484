// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Home-chain escrow of a lock-and-mint bridge, released by a validator quorum.
contract BridgeEscrow {
    using SafeERC20 for IERC20;

    struct Signature {
        uint8 v;
        bytes32 r;
        bytes32 s;
    }

    uint256 private constant HALF_ORDER = 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0;

    IERC20 public immutable token;
    uint256 public immutable remoteChainId;
    uint256 public immutable threshold;

    uint256 public outboundNonce;
    mapping(address => bool) public isValidator;
    mapping(uint256 => bool) public processed;
    mapping(uint256 => bytes32) public deferred;

    event Locked(uint256 indexed nonce, address indexed sender, address recipient, uint256 amount);
    event Released(uint256 indexed nonce, address indexed recipient, uint256 amount);
    event Deferred(uint256 indexed nonce, address indexed recipient, uint256 amount);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC20 token_, uint256 remoteChainId_, address[] memory validators, uint256 threshold_) {
        require(threshold_ > validators.length / 2 && threshold_ <= validators.length, "bad threshold");
        for (uint256 i; i < validators.length; ++i) {
            require(validators[i] != address(0) && !isValidator[validators[i]], "bad validator");
            isValidator[validators[i]] = true;
        }
        token = token_;
        remoteChainId = remoteChainId_;
        threshold = threshold_;
    }

    function lock(address recipient, uint256 amount) external nonReentrant {
        require(recipient != address(0) && amount > 0, "bad transfer");
        token.pull(msg.sender, amount);
        emit Locked(outboundNonce++, msg.sender, recipient, amount);
    }

    /// @param collect Set on the remote chain by senders whose recipient will collect the funds itself.
    function finalize(uint256 nonce, address recipient, uint256 amount, bool collect, Signature[] calldata sigs)
        external
        nonReentrant
    {
        require(!processed[nonce], "already processed");
        bytes32 message =
            keccak256(abi.encode(remoteChainId, block.chainid, address(this), nonce, recipient, amount, collect));
        _verify(keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", message)), sigs);
        processed[nonce] = true;

        if (collect) {
            deferred[nonce] = keccak256(abi.encode(recipient, amount));
            emit Deferred(nonce, recipient, amount);
        } else {
            _release(nonce, recipient, amount);
        }
    }

    function collectDeferred(uint256 nonce, uint256 amount, address to) external nonReentrant {
        require(deferred[nonce] == keccak256(abi.encode(msg.sender, amount)), "unknown transfer");
        require(to != address(0), "zero recipient");
        delete deferred[nonce];
        _release(nonce, to, amount);
    }

    function _release(uint256 nonce, address to, uint256 amount) private {
        token.safeTransfer(to, amount);
        emit Released(nonce, to, amount);
    }

    function _verify(bytes32 digest, Signature[] calldata sigs) private view {
        require(sigs.length >= threshold, "no quorum");
        address previous;
        for (uint256 i; i < sigs.length; ++i) {
            require(uint256(sigs[i].s) <= HALF_ORDER, "bad signature");
            address signer = ecrecover(digest, sigs[i].v, sigs[i].r, sigs[i].s);
            require(signer > previous && isValidator[signer], "bad signer");
            previous = signer;
        }
    }
}
