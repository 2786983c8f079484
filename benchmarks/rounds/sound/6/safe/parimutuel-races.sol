// Intended: winners share the losers' stakes after a 4% rake, on the result given by a trusted steward.
// Intended: if nobody backed the winner, or no result comes within a week, every stake is refunded.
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

contract ParimutuelRaces {
    struct Race { uint256 runners; uint256 off; uint256 pool; uint256 winner; uint256 prize; bool paying; }

    IERC20 public immutable token;
    address public immutable steward;
    Race[] public races;
    mapping(uint256 => mapping(uint256 => uint256)) public backed;
    mapping(uint256 => mapping(uint256 => mapping(address => uint256))) public stakes;

    constructor(IERC20 token_) {
        token = token_;
        steward = msg.sender;
    }

    function schedule(uint256 runners, uint256 off) external {
        require(msg.sender == steward && runners >= 2 && off > block.timestamp, "not allowed");
        races.push(Race(runners, off, 0, 0, 0, false));
    }

    function bet(uint256 id, uint256 runner, uint256 amount) external {
        Race storage r = races[id];
        require(block.timestamp < r.off && runner < r.runners, "closed");
        r.pool += amount;
        backed[id][runner] += amount;
        stakes[id][runner][msg.sender] += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function declare(uint256 id, uint256 winner) external {
        Race storage r = races[id];
        require(msg.sender == steward && !r.paying && backed[id][winner] > 0, "not allowed");
        require(block.timestamp >= r.off && block.timestamp < r.off + 7 days, "window");
        uint256 rake = (r.pool - backed[id][winner]) / 25;
        r.paying = true;
        r.winner = winner;
        r.prize = r.pool - rake;
        token.safeTransfer(steward, rake);
    }

    function collect(uint256 id) external {
        Race storage r = races[id];
        require(r.paying, "no result");
        uint256 stake = stakes[id][r.winner][msg.sender];
        stakes[id][r.winner][msg.sender] = 0;
        token.safeTransfer(msg.sender, r.prize * stake / backed[id][r.winner]);
    }

    function refund(uint256 id, uint256 runner) external {
        Race storage r = races[id];
        require(!r.paying && block.timestamp >= r.off + 7 days, "not void");
        uint256 stake = stakes[id][runner][msg.sender];
        stakes[id][runner][msg.sender] = 0;
        token.safeTransfer(msg.sender, stake);
    }
}
