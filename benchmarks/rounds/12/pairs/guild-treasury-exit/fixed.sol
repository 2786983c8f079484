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

contract GuildTreasury {
    struct Grant { IERC20 token; address to; uint256 amount; uint256 end; uint256 yes; uint256 no; bool done; }

    uint256 public totalShares;
    mapping(address => uint256) public shares;
    mapping(address => uint256) public committedUntil;
    mapping(IERC20 => bool) public listed;
    mapping(uint256 => mapping(address => bool)) public voted;
    Grant[] public grants;

    event Exited(address indexed member, uint256 shares);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(address[] memory members, uint256[] memory amounts, IERC20[] memory tokens) {
        require(members.length == amounts.length, "length");
        for (uint256 i; i < members.length; ++i) {
            shares[members[i]] += amounts[i];
            totalShares += amounts[i];
        }
        for (uint256 i; i < tokens.length; ++i) listed[tokens[i]] = true;
    }

    function propose(IERC20 token, address to, uint256 amount) external returns (uint256) {
        require(shares[msg.sender] > 0 && listed[token] && to != address(0), "not allowed");
        grants.push(Grant(token, to, amount, block.timestamp + 5 days, 0, 0, false));
        return grants.length - 1;
    }

    function vote(uint256 id, bool support) external {
        Grant storage g = grants[id];
        require(block.timestamp < g.end && !voted[id][msg.sender], "closed");
        voted[id][msg.sender] = true;
        if (support) {
            g.yes += shares[msg.sender];
            if (g.end + 6 days > committedUntil[msg.sender]) committedUntil[msg.sender] = g.end + 6 days;
        } else {
            g.no += shares[msg.sender];
        }
    }

    function execute(uint256 id) external nonReentrant {
        Grant storage g = grants[id];
        require(!g.done && block.timestamp >= g.end + 3 days && block.timestamp < g.end + 6 days, "window");
        require(g.yes > g.no && g.yes * 2 > totalShares, "rejected");
        g.done = true;
        g.token.safeTransfer(g.to, g.amount);
    }

    function exit(uint256 amount, IERC20[] calldata tokens) external nonReentrant {
        require(amount > 0 && block.timestamp >= committedUntil[msg.sender], "committed");
        uint256 supply = totalShares;
        shares[msg.sender] -= amount;
        totalShares = supply - amount;
        address previous;
        for (uint256 i; i < tokens.length; ++i) {
            require(listed[tokens[i]] && address(tokens[i]) > previous, "token");
            previous = address(tokens[i]);
            tokens[i].safeTransfer(msg.sender, tokens[i].balanceOf(address(this)) * amount / supply);
        }
        emit Exited(msg.sender, amount);
    }
}
