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

contract OutcomeBaskets {
    struct Market { uint256 full; uint256 closesAt; uint256 winner; }

    IERC20 public immutable collateral;
    address public immutable resolver;
    Market[] public markets;
    // market => bitmap of outcomes => holder => amount
    mapping(uint256 => mapping(uint256 => mapping(address => uint256))) public held;

    event Resolved(uint256 indexed id, uint256 outcome);

    constructor(IERC20 collateral_, address resolver_) {
        collateral = collateral_;
        resolver = resolver_;
    }

    function create(uint256 outcomes, uint256 closesAt) external returns (uint256) {
        require(msg.sender == resolver, "not resolver");
        require(outcomes >= 2 && outcomes <= 32 && closesAt > block.timestamp, "terms");
        markets.push(Market((1 << outcomes) - 1, closesAt, 0));
        return markets.length - 1;
    }

    function split(uint256 id, uint256 parent, uint256[] calldata parts, uint256 amount) external {
        Market storage m = markets[id];
        require(m.winner == 0 && parts.length > 1, "not allowed");
        if (parent == m.full) collateral.safeTransferFrom(msg.sender, address(this), amount);
        else held[id][parent][msg.sender] -= amount;
        uint256 covered;
        for (uint256 i; i < parts.length; ++i) {
            require(parts[i] != 0 && parts[i] < parent, "part");
            covered |= parts[i];
            held[id][parts[i]][msg.sender] += amount;
        }
        require(covered == parent, "partition");
    }

    function merge(uint256 id, uint256[] calldata parts, uint256 amount) external {
        require(parts.length > 1, "parts");
        uint256 covered;
        for (uint256 i; i < parts.length; ++i) {
            covered |= parts[i];
            held[id][parts[i]][msg.sender] -= amount;
        }
        if (covered == markets[id].full) collateral.safeTransfer(msg.sender, amount);
        else held[id][covered][msg.sender] += amount;
    }

    function move(uint256 id, uint256 basket, address to, uint256 amount) external {
        require(to != address(0), "zero address");
        held[id][basket][msg.sender] -= amount;
        held[id][basket][to] += amount;
    }

    function resolve(uint256 id, uint8 outcome) external {
        Market storage m = markets[id];
        require(msg.sender == resolver, "not resolver");
        require(m.winner == 0 && block.timestamp >= m.closesAt, "state");
        require((uint256(1) << outcome) & m.full != 0, "outcome");
        m.winner = uint256(1) << outcome;
        emit Resolved(id, outcome);
    }

    function redeem(uint256 id, uint256 basket) external {
        require(basket & markets[id].winner != 0, "not a winner");
        uint256 amount = held[id][basket][msg.sender];
        held[id][basket][msg.sender] = 0;
        collateral.safeTransfer(msg.sender, amount);
    }
}
