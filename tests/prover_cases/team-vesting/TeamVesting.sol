// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract TeamVesting {
    struct Grant {
        address wallet;
        address proposed;
        uint256 total;
        uint256 claimed;
        uint256 start;
    }

    uint256 public constant CLIFF = 90 days;
    uint256 public constant DURATION = 360 days;
    IERC20 public immutable token;
    address public immutable company = msg.sender;
    Grant[] public grants;

    constructor(IERC20 token_) {
        token = token_;
    }

    function award(address wallet, uint256 total) external {
        require(msg.sender == company && wallet != address(0), "not allowed");
        require(token.transferFrom(msg.sender, address(this), total), "transfer failed");
        grants.push(Grant(wallet, address(0), total, 0, block.timestamp));
    }

    function proposeWallet(uint256 id, address next) external {
        require(msg.sender == grants[id].wallet, "not holder");
        grants[id].proposed = next;
    }

    function acceptWallet(uint256 id) external {
        Grant storage g = grants[id];
        require(g.proposed != address(0), "not proposed");
        g.wallet = msg.sender;
        g.proposed = address(0);
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        uint256 elapsed = block.timestamp - g.start;
        if (elapsed < CLIFF) return 0;
        return elapsed >= DURATION ? g.total : g.total * elapsed / DURATION;
    }

    function claim(uint256 id) external {
        Grant storage g = grants[id];
        require(msg.sender == g.wallet, "not holder");
        uint256 amount = vested(id) - g.claimed;
        g.claimed += amount;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }
}
