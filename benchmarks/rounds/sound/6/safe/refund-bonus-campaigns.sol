// Intended: if a campaign misses its goal, backers get their pledges back plus a bonus of up to 10% that the founder staked.
// Intended: if it meets the goal, the founder takes the pledges and his stake; pledges cannot be withdrawn meanwhile.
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

contract RefundBonusCampaigns {
    struct Campaign { address founder; uint256 goal; uint256 end; uint256 raised; bool founderPaid; }

    IERC20 public immutable token;
    Campaign[] public campaigns;
    mapping(uint256 => mapping(address => uint256)) public pledged;

    event Launched(uint256 indexed id, address indexed founder, uint256 goal, uint256 end);
    event Pledged(uint256 indexed id, address indexed backer, uint256 amount);

    constructor(IERC20 token_) {
        token = token_;
    }

    function launch(uint256 goal, uint256 length) external {
        require(goal >= 100 && length >= 1 days && length <= 90 days, "terms");
        emit Launched(campaigns.length, msg.sender, goal, block.timestamp + length);
        campaigns.push(Campaign(msg.sender, goal, block.timestamp + length, 0, false));
        token.safeTransferFrom(msg.sender, address(this), goal / 10);
    }

    function pledge(uint256 id, uint256 amount) external {
        Campaign storage c = campaigns[id];
        require(block.timestamp < c.end && amount > 0, "closed");
        c.raised += amount;
        pledged[id][msg.sender] += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
        emit Pledged(id, msg.sender, amount);
    }

    function settleFounder(uint256 id) external {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.founder && block.timestamp >= c.end && !c.founderPaid, "not allowed");
        c.founderPaid = true;
        uint256 stake = c.goal / 10;
        token.safeTransfer(msg.sender, c.raised >= c.goal ? stake + c.raised : stake - c.raised / 10);
    }

    function refund(uint256 id) external {
        Campaign storage c = campaigns[id];
        require(block.timestamp >= c.end && c.raised < c.goal, "not failed");
        uint256 amount = pledged[id][msg.sender];
        pledged[id][msg.sender] = 0;
        token.safeTransfer(msg.sender, amount + amount / 10);
    }
}
