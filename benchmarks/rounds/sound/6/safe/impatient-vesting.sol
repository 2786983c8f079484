// Intended: a grantee may end his vesting early, receiving half of the unvested part while the other half is burned.
// Intended: on a revocable grant there is no early exit, and the funder may take back whatever has not vested.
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

contract ImpatientVesting {
    struct Grant { address funder; address holder; uint256 total; uint256 claimed; uint256 start; uint256 length; bool revocable; }

    address public constant DEAD = address(0xdead);
    IERC20 public immutable token;
    Grant[] public grants;

    event Ended(uint256 indexed id, uint256 toHolder, uint256 forfeited);

    constructor(IERC20 token_) {
        token = token_;
    }

    function grant(address holder, uint256 total, uint256 length, bool revocable) external {
        require(holder != address(0) && total > 0 && length > 0 && length <= 3650 days, "terms");
        grants.push(Grant(msg.sender, holder, total, 0, block.timestamp, length, revocable));
        token.safeTransferFrom(msg.sender, address(this), total);
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        uint256 elapsed = block.timestamp - g.start;
        return elapsed >= g.length ? g.total : g.total * elapsed / g.length;
    }

    function claim(uint256 id) external {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        uint256 amount = vested(id) - g.claimed;
        g.claimed += amount;
        token.safeTransfer(msg.sender, amount);
    }

    function exitEarly(uint256 id) external {
        Grant storage g = grants[id];
        require(msg.sender == g.holder && !g.revocable, "not allowed");
        _end(id, (g.total - vested(id) + 1) / 2, DEAD);
    }

    function revoke(uint256 id) external {
        Grant storage g = grants[id];
        require(msg.sender == g.funder && g.revocable, "not allowed");
        _end(id, g.total - vested(id), g.funder);
    }

    function _end(uint256 id, uint256 forfeited, address to) private {
        Grant memory g = grants[id];
        delete grants[id];
        uint256 rest = g.total - g.claimed - forfeited;
        token.safeTransfer(to, forfeited);
        token.safeTransfer(g.holder, rest);
        emit Ended(id, rest, forfeited);
    }
}
