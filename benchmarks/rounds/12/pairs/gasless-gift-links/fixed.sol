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

/// @notice A sender escrows tokens behind a one-time key that is shared as a link. Relayers submit claims.
contract GiftLinks {
    struct Gift { address sender; address key; IERC20 token; uint256 amount; uint256 tip; uint256 reclaimAt; }

    bytes32 private constant CLAIM = keccak256("Claim(uint256 id,address recipient,uint256 deadline)");
    Gift[] public gifts;

    event Created(uint256 indexed id, address indexed sender, address token, uint256 amount);
    event Claimed(uint256 indexed id, address indexed recipient, address relayer);
    event Reclaimed(uint256 indexed id);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    function create(IERC20 token, address[] calldata keys, uint256 amount, uint256 tip, uint256 life) external nonReentrant {
        require(keys.length > 0 && amount > 0 && tip <= amount / 20, "amounts");
        require(life >= 1 days && life <= 365 days, "life");
        for (uint256 i; i < keys.length; ++i) {
            require(keys[i] != address(0), "key");
            emit Created(gifts.length, msg.sender, address(token), amount);
            gifts.push(Gift(msg.sender, keys[i], token, amount, tip, block.timestamp + life));
        }
        uint256 total = (amount + tip) * keys.length;
        uint256 before = token.balanceOf(address(this));
        token.safeTransferFrom(msg.sender, address(this), total);
        require(token.balanceOf(address(this)) - before == total, "short");
    }

    function claim(uint256 id, address recipient, uint256 deadline, uint8 v, bytes32 r, bytes32 s) external nonReentrant {
        Gift memory g = gifts[id];
        require(g.amount > 0 && recipient != address(0) && block.timestamp <= deadline, "not claimable");
        bytes32 digest = _digest(keccak256(abi.encode(CLAIM, id, recipient, deadline)));
        require(_recover(digest, v, r, s) == g.key, "wrong key");
        delete gifts[id];
        g.token.safeTransfer(recipient, g.amount);
        g.token.safeTransfer(msg.sender, g.tip);
        emit Claimed(id, recipient, msg.sender);
    }

    function reclaim(uint256 id) external nonReentrant {
        Gift memory g = gifts[id];
        require(msg.sender == g.sender && block.timestamp >= g.reclaimAt, "not allowed");
        delete gifts[id];
        g.token.safeTransfer(g.sender, g.amount + g.tip);
        emit Reclaimed(id);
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
