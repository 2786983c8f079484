// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Linear token grants whose holders may assign part of a grant to someone else.
contract GrantVesting is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Grant {
        address holder;
        uint64 start;
        uint64 cliff;
        uint64 end;
        uint256 total;
        uint256 released;
    }

    IERC20 public immutable token;
    uint256 public grantCount;
    mapping(uint256 => Grant) public grants;

    event Created(uint256 indexed id, address indexed holder, uint256 total);
    event Released(uint256 indexed id, uint256 amount);

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(address holder, uint256 total, uint64 start, uint64 cliff, uint64 end)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(holder != address(0) && total > 0 && total <= type(uint128).max, "bad grant");
        require(start <= cliff && cliff < end, "bad schedule");
        id = ++grantCount;
        grants[id] = Grant(holder, start, cliff, end, total, 0);
        token.safeTransferFrom(msg.sender, address(this), total);
        emit Created(id, holder, total);
    }

    function releasable(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp < g.cliff) return 0;
        uint256 vested =
            block.timestamp >= g.end ? g.total : g.total * (block.timestamp - g.start) / (g.end - g.start);
        return vested > g.released ? vested - g.released : 0;
    }

    function release(uint256 id) external nonReentrant {
        Grant storage g = grants[id];
        require(msg.sender == g.holder, "not holder");
        uint256 amount = releasable(id);
        require(amount > 0, "nothing vested");
        g.released += amount;
        token.safeTransfer(msg.sender, amount);
        emit Released(id, amount);
    }

    function assign(uint256 id, address to, uint256 amount) external nonReentrant returns (uint256 newId) {
        Grant storage g = grants[id];
        require(msg.sender == g.holder && to != address(0), "not allowed");
        require(amount > 0 && amount <= g.total, "bad amount");
        uint256 carried = g.released * amount / g.total;
        g.total -= amount;
        g.released -= carried;
        newId = ++grantCount;
        grants[newId] = Grant(to, g.start, g.cliff, g.end, amount, g.released * amount / (g.total + amount));
        emit Created(newId, to, amount);
    }
}
