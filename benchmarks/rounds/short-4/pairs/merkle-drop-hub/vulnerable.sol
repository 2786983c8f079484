// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract DropHub {
    struct Campaign { address sponsor; bytes32 root; uint256 budget; uint256 claimed; uint256 end; }

    IERC20 public immutable token;
    Campaign[] public campaigns;
    mapping(uint256 => mapping(uint256 => bool)) public taken;

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(bytes32 root, uint256 budget, uint256 duration) external returns (uint256) {
        require(budget > 0 && duration >= 7 days && duration <= 365 days, "bad campaign");
        require(token.transferFrom(msg.sender, address(this), budget), "transfer failed");
        campaigns.push(Campaign(msg.sender, root, budget, 0, block.timestamp + duration));
        return campaigns.length - 1;
    }

    function claim(uint256 id, uint256 index, address account, uint256 amount, bytes32[] calldata proof) external {
        Campaign storage c = campaigns[id];
        require(block.timestamp <= c.end && !taken[id][index], "unavailable");
        bytes32 node = keccak256(bytes.concat(keccak256(abi.encode(index, account, amount))));
        for (uint256 i; i < proof.length; i++) {
            node = node < proof[i] ? keccak256(abi.encode(node, proof[i])) : keccak256(abi.encode(proof[i], node));
        }
        require(node == c.root, "bad proof");
        taken[id][index] = true;
        c.claimed += amount;
        require(token.transfer(account, amount), "transfer failed");
    }

    function sweep(uint256 id) external {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.sponsor && block.timestamp > c.end, "not allowed");
        uint256 rest = c.budget - c.claimed;
        c.claimed = c.budget;
        require(token.transfer(msg.sender, rest), "transfer failed");
    }
}
