// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract CampaignAirdrop {
    struct Campaign {
        address sponsor;
        bytes32 root;
        uint256 funded;
        uint256 paid;
        uint256 endsAt;
    }

    IERC20 public immutable token;
    Campaign[] public campaigns;
    mapping(uint256 => mapping(address => bool)) public claimed;

    constructor(IERC20 token_) {
        token = token_;
    }

    function open(bytes32 root, uint256 amount, uint256 duration) external returns (uint256) {
        require(amount > 0 && duration >= 1 days, "terms");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        campaigns.push(Campaign(msg.sender, root, amount, 0, block.timestamp + duration));
        return campaigns.length - 1;
    }

    function claim(uint256 id, address account, uint256 amount, bytes32[] calldata proof) external {
        Campaign storage c = campaigns[id];
        require(block.timestamp < c.endsAt, "ended");
        require(!claimed[id][account], "claimed");
        bytes32 node = keccak256(bytes.concat(keccak256(abi.encode(account, amount))));
        for (uint256 i; i < proof.length; i++) {
            bytes32 p = proof[i];
            node = node < p ? keccak256(abi.encode(node, p)) : keccak256(abi.encode(p, node));
        }
        require(node == c.root, "proof");
        claimed[id][account] = true;
        c.paid += amount;
        require(token.transfer(account, amount), "transfer");
    }

    function close(uint256 id) external {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.sponsor && block.timestamp >= c.endsAt, "not allowed");
        uint256 rest = c.funded - c.paid;
        c.paid = c.funded;
        require(token.transfer(c.sponsor, rest), "transfer");
    }
}
