// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @notice Linear vesting grants that holders can assign in whole or in part.
contract GrantLedger {
    struct Grant {
        address holder;
        uint64 start;
        uint64 cliff;
        uint64 end;
        uint256 total;
        uint256 claimed;
    }

    IERC20 public immutable token;
    address public immutable issuer;
    Grant[] public grants;

    event Issued(uint256 indexed id, address indexed holder, uint256 total);
    event Claimed(uint256 indexed id, uint256 amount);

    constructor(IERC20 token_) {
        token = token_;
        issuer = msg.sender;
    }

    function issue(address holder, uint128 total, uint64 start, uint64 cliff, uint64 end) external returns (uint256 id) {
        require(msg.sender == issuer, "not issuer");
        require(holder != address(0) && total > 0, "bad grant");
        require(start <= cliff && cliff < end, "bad schedule");
        require(token.transferFrom(msg.sender, address(this), total), "transfer failed");
        id = grants.length;
        grants.push(Grant(holder, start, cliff, end, total, 0));
        emit Issued(id, holder, total);
    }

    function claimable(uint256 id) public view returns (uint256) {
        Grant memory g = grants[id];
        if (block.timestamp < g.cliff) return 0;
        uint256 vested = g.total;
        if (block.timestamp < g.end) vested = g.total * (block.timestamp - g.start) / (g.end - g.start);
        return vested > g.claimed ? vested - g.claimed : 0;
    }

    function claim(uint256 id) external {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        uint256 amount = claimable(id);
        require(amount > 0, "nothing vested");
        g.claimed += amount;
        require(token.transfer(msg.sender, amount), "transfer failed");
        emit Claimed(id, amount);
    }

    function assign(uint256 id, address to) external {
        require(msg.sender == grants[id].holder, "not holder");
        require(to != address(0), "zero holder");
        grants[id].holder = to;
    }

    function split(uint256 id, address to, uint256 portion) external returns (uint256 newId) {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        require(to != address(0), "zero holder");
        require(portion > 0 && portion < g.total, "bad portion");
        g.total -= portion;
        newId = grants.length;
        grants.push(Grant(to, g.start, g.cliff, g.end, portion, 0));
        emit Issued(newId, to, portion);
    }
}
