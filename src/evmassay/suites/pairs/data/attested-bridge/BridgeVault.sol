// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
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

/// @notice Lock/release end of a token bridge secured by a committee of attesters.
contract BridgeVault {
    using SafeERC20 for IERC20;

    struct Signature {
        uint8 v;
        bytes32 r;
        bytes32 s;
    }

    struct Release {
        uint256 sourceChain;
        uint256 nonce;
        address recipient;
        uint256 amount;
    }

    IERC20 public immutable token;
    uint256 public immutable remoteChain;
    uint256 public outboundNonce;
    uint256 public epoch;
    mapping(uint256 => uint256) public thresholdOf;
    mapping(uint256 => mapping(address => bool)) public isAttester;
    mapping(bytes32 => bool) public processed;

    event Locked(uint256 indexed nonce, address indexed sender, address recipient, uint256 amount);
    event Released(bytes32 indexed id, address indexed recipient, uint256 amount);
    event CommitteeSet(uint256 indexed epoch, address[] members, uint256 threshold);

    constructor(IERC20 token_, uint256 remoteChain_, address[] memory members, uint256 threshold) {
        token = token_;
        remoteChain = remoteChain_;
        _install(members, threshold);
    }

    function lock(address recipient, uint256 amount) external {
        require(recipient != address(0) && amount > 0, "bad transfer");
        token.safeTransferFrom(msg.sender, address(this), amount);
        emit Locked(outboundNonce++, msg.sender, recipient, amount);
    }

    function release(Release calldata r, Signature[] calldata sigs) external {
        require(r.sourceChain == remoteChain, "unknown chain");
        bytes32 id = keccak256(abi.encode(r.sourceChain, r.nonce));
        require(!processed[id], "processed");
        _verify(epoch, releaseDigest(r), sigs);
        processed[id] = true;
        token.safeTransfer(r.recipient, r.amount);
        emit Released(id, r.recipient, r.amount);
    }

    function rotate(uint256 fromEpoch, address[] calldata members, uint256 threshold, Signature[] calldata sigs) external {
        require(fromEpoch <= epoch, "wrong epoch");
        _verify(fromEpoch, rotationDigest(fromEpoch, members, threshold), sigs);
        _install(members, threshold);
    }

    function releaseDigest(Release calldata r) public view returns (bytes32) {
        return _digest(keccak256(abi.encode(keccak256("RELEASE"), r)));
    }

    function rotationDigest(uint256 fromEpoch, address[] calldata members, uint256 threshold) public view returns (bytes32) {
        return _digest(keccak256(abi.encode(keccak256("ROTATE"), fromEpoch, members, threshold)));
    }

    function _digest(bytes32 payload) private view returns (bytes32) {
        bytes32 inner = keccak256(abi.encode(block.chainid, address(this), payload));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", inner));
    }

    function _verify(uint256 committee, bytes32 digest, Signature[] calldata sigs) private view {
        uint256 needed = thresholdOf[committee];
        require(needed > 0 && sigs.length >= needed, "no quorum");
        address last;
        for (uint256 i; i < sigs.length; ++i) {
            address signer = ecrecover(digest, sigs[i].v, sigs[i].r, sigs[i].s);
            require(signer > last && isAttester[committee][signer], "bad signer");
            last = signer;
        }
    }

    function _install(address[] memory members, uint256 threshold) private {
        require(threshold > members.length / 2 && threshold <= members.length, "bad threshold");
        uint256 next = ++epoch;
        thresholdOf[next] = threshold;
        for (uint256 i; i < members.length; ++i) {
            require(members[i] != address(0) && !isAttester[next][members[i]], "bad member");
            isAttester[next][members[i]] = true;
        }
        emit CommitteeSet(next, members, threshold);
    }
}
