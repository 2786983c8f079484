// SPDX-License-Identifier: MIT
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

contract CommitteeBridge {
    struct Committee { address[] members; uint64[] powers; }
    struct Sig { uint8 v; bytes32 r; bytes32 s; }

    IERC20 public immutable token;
    bytes32 public committeeHash;
    uint256 public epoch;
    uint256 public outboundNonce;
    mapping(uint256 => bool) public released;

    event Locked(uint256 indexed nonce, address indexed from, bytes32 recipient, uint256 amount);
    event Rotated(uint256 indexed epoch, bytes32 committeeHash);

    constructor(IERC20 token_, Committee memory first) {
        token = token_;
        _install(first);
    }

    function lock(bytes32 recipient, uint256 amount) external {
        require(amount > 0 && recipient != bytes32(0), "input");
        token.safeTransferFrom(msg.sender, address(this), amount);
        emit Locked(outboundNonce++, msg.sender, recipient, amount);
    }

    function release(uint256 nonce, address to, uint256 amount, Committee calldata current, Sig[] calldata sigs) external {
        require(!released[nonce], "released");
        require(_hash(current) == committeeHash, "committee");
        _quorum(current, sigs, keccak256(abi.encode("release", block.chainid, address(this), nonce, to, amount)));
        released[nonce] = true;
        token.safeTransfer(to, amount);
    }

    function rotate(uint256 nextEpoch, Committee calldata next, Committee calldata current, Sig[] calldata sigs) external {
        require(nextEpoch == epoch + 1, "epoch");
        bytes32 nextHash = _hash(next);
        require(nextHash != committeeHash, "unchanged");
        _quorum(current, sigs, keccak256(abi.encode("rotate", block.chainid, address(this), nextEpoch, nextHash)));
        epoch = nextEpoch;
        _install(next);
    }

    function _install(Committee memory c) private {
        require(c.members.length > 0 && c.members.length == c.powers.length, "shape");
        address last;
        for (uint256 i; i < c.members.length; ++i) {
            require(c.members[i] > last && c.powers[i] > 0, "member");
            last = c.members[i];
        }
        committeeHash = _hash(c);
        emit Rotated(epoch, committeeHash);
    }

    function _quorum(Committee calldata c, Sig[] calldata sigs, bytes32 message) private pure {
        require(sigs.length == c.members.length, "length");
        bytes32 digest = keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", message));
        uint256 total;
        uint256 signed;
        for (uint256 i; i < sigs.length; ++i) {
            total += c.powers[i];
            if (sigs[i].v == 0) continue;
            require(_recover(digest, sigs[i].v, sigs[i].r, sigs[i].s) == c.members[i], "signer");
            signed += c.powers[i];
        }
        require(signed * 3 > total * 2, "quorum");
    }

    function _hash(Committee memory c) private pure returns (bytes32) {
        return keccak256(abi.encode(c.members, c.powers));
    }

    function _recover(bytes32 digest, uint8 v, bytes32 r, bytes32 s) private pure returns (address signer) {
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "bad s");
        signer = ecrecover(digest, v, r, s);
        require(signer != address(0), "bad signature");
    }
}
