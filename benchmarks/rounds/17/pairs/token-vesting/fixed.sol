// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

/// Linear, revocable token grants that holders may assign in whole or in part.
contract GrantVesting {
    using SafeERC20 for IERC20;

    struct Grant {
        address holder;
        uint64 start;
        uint64 cliff;
        uint64 end;
        uint256 total;
        uint256 released;
        uint256 series;
    }

    IERC20 public immutable token;
    address public immutable issuer;
    uint256 public grantCount;
    mapping(uint256 => Grant) public grants;
    mapping(uint256 => uint256) public revokedAt;

    event Granted(uint256 indexed id, address indexed holder, uint256 total);
    event Released(uint256 indexed id, uint256 amount);
    event Revoked(uint256 indexed series);

    modifier onlyIssuer() {
        require(msg.sender == issuer, "not issuer");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
        issuer = msg.sender;
    }

    function create(address holder, uint256 total, uint64 start, uint64 cliff, uint64 end)
        external
        onlyIssuer
        returns (uint256 id)
    {
        require(holder != address(0) && total > 0, "bad grant");
        require(start <= cliff && cliff < end, "bad schedule");
        id = ++grantCount;
        grants[id] = Grant(holder, start, cliff, end, total, 0, id);
        token.safeTransferFrom(msg.sender, address(this), total);
        emit Granted(id, holder, total);
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        uint256 t = revokedAt[g.series] == 0 ? block.timestamp : revokedAt[g.series];
        if (t < g.cliff) return 0;
        if (t >= g.end) return g.total;
        return (g.total * (t - g.start)) / (g.end - g.start);
    }

    function release(uint256 id) external {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        uint256 due = vested(id);
        require(due > g.released, "nothing due");
        uint256 amount = due - g.released;
        g.released = due;
        token.safeTransfer(msg.sender, amount);
        emit Released(id, amount);
    }

    function split(uint256 id, address to, uint256 amount) external returns (uint256 newId) {
        Grant storage g = grants[id];
        require(msg.sender == g.holder && to != address(0), "bad party");
        require(revokedAt[g.series] == 0, "revoked");
        require(amount > 0 && amount <= g.total - g.released, "bad amount");
        newId = ++grantCount;
        uint256 carried = (g.released * amount + g.total - 1) / g.total;
        grants[newId] = Grant(to, g.start, g.cliff, g.end, amount, carried, g.series);
        g.released -= carried;
        g.total -= amount;
        emit Granted(newId, to, amount);
    }

    function revoke(uint256 series) external onlyIssuer {
        require(series != 0 && grants[series].series == series, "unknown series");
        require(revokedAt[series] == 0, "revoked");
        revokedAt[series] = block.timestamp;
        emit Revoked(series);
    }

    function reclaim(uint256 id) external onlyIssuer {
        Grant storage g = grants[id];
        require(revokedAt[g.series] != 0, "active");
        uint256 kept = vested(id);
        if (kept < g.released) kept = g.released;
        uint256 amount = g.total - kept;
        g.total = kept;
        g.cliff = 0;
        g.end = 0;
        token.safeTransfer(issuer, amount);
    }
}
