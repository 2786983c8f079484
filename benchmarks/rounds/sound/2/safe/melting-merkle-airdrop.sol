// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Airdrop that melts. Listed accounts gain free tokens, in full for 30 days and then shrinking
// to nothing over 60 more. Late claimers lose the melted part, which returns to the sponsor.
contract MeltingMerkleAirdrop {
    IERC20 public immutable token;
    address public immutable sponsor;
    bytes32 public immutable root;
    uint256 public immutable totalAllocated;
    uint256 public endsAt;
    mapping(address => bool) public claimed;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, bytes32 root_, uint256 total) {
        require(root_ != 0 && total > 0, "bad drop");
        token = token_;
        sponsor = msg.sender;
        root = root_;
        totalAllocated = total;
    }

    function launch() external nonReentrant {
        require(msg.sender == sponsor && endsAt == 0, "cannot launch");
        endsAt = block.timestamp + 90 days;
        _pull(token, totalAllocated);
    }

    function claim(uint256 allocation, bytes32[] calldata proof) external nonReentrant {
        require(block.timestamp < endsAt && !claimed[msg.sender], "cannot claim");
        bytes32 node = keccak256(bytes.concat(keccak256(abi.encode(msg.sender, allocation))));
        for (uint256 i; i < proof.length; i++) {
            node = node < proof[i] ? keccak256(abi.encode(node, proof[i])) : keccak256(abi.encode(proof[i], node));
        }
        require(node == root, "bad proof");
        claimed[msg.sender] = true;
        uint256 left = endsAt - block.timestamp;
        _push(token, msg.sender, left >= 60 days ? allocation : allocation * left / 60 days);
    }

    function sweep() external nonReentrant {
        require(msg.sender == sponsor && endsAt != 0 && block.timestamp >= endsAt, "cannot sweep");
        _push(token, sponsor, token.balanceOf(address(this)));
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
