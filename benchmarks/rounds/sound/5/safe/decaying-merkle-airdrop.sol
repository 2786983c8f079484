// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Allocations are whole for 30 days and then shrink to nothing over 60 more.
/// What has decayed or was never claimed returns to the treasury.
contract DecayingMerkleAirdrop {
    IERC20 public immutable token;
    bytes32 public immutable root;
    uint256 public immutable budget;
    address public immutable treasury = msg.sender;
    uint256 public end;
    uint256 public allocated;
    mapping(address => bool) public claimed;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_, bytes32 root_, uint256 budget_) {
        token = token_;
        root = root_;
        budget = budget_;
    }

    function open() external nonReentrant {
        require(msg.sender == treasury && end == 0, "denied");
        end = block.timestamp + 90 days;
        _pull(token, budget);
    }

    function claim(uint256 allocation, bytes32[] calldata proof) external nonReentrant {
        require(block.timestamp < end && !claimed[msg.sender], "unavailable");
        bytes32 node = keccak256(bytes.concat(keccak256(abi.encode(msg.sender, allocation))));
        for (uint256 i; i < proof.length; i++) {
            node = node < proof[i] ? keccak256(abi.encode(node, proof[i])) : keccak256(abi.encode(proof[i], node));
        }
        require(node == root, "bad proof");
        claimed[msg.sender] = true;
        allocated += allocation;
        require(allocated <= budget, "over budget");
        uint256 left = end - block.timestamp;
        _push(token, msg.sender, left >= 60 days ? allocation : (allocation * left) / 60 days);
    }

    function sweep() external nonReentrant {
        require(end != 0 && block.timestamp >= end, "not over");
        _push(token, treasury, token.balanceOf(address(this)));
    }

    function _pull(IERC20 asset, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        require(asset.transferFrom(msg.sender, address(this), amount), "pull failed");
        require(asset.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) require(asset.transfer(to, amount), "push failed");
    }
}
