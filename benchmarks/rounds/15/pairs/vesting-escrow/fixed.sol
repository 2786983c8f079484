// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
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

/// @notice Irrevocable linear token grants that holders can transfer or divide.
contract VestingEscrow is ReentrancyGuard {
    using TokenOps for IERC20;

    struct Grant {
        address holder;
        uint64 start;
        uint64 cliff;
        uint64 end;
        uint256 total;
        uint256 released;
    }

    IERC20 public immutable token;
    uint256 public nextId = 1;
    mapping(uint256 => Grant) public grants;

    event Created(uint256 indexed id, address indexed holder, uint256 total);
    event Released(uint256 indexed id, address to, uint256 amount);
    event Transferred(uint256 indexed id, address indexed to);
    event Divided(uint256 indexed id, uint256 indexed newId, uint256 amount);

    constructor(IERC20 token_) {
        token = token_;
    }

    modifier onlyHolder(uint256 id) {
        require(grants[id].holder == msg.sender, "not holder");
        _;
    }

    function create(address holder, uint256 total, uint64 start, uint64 cliff, uint64 end)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(holder != address(0) && total > 0, "empty grant");
        require(start <= cliff && cliff <= end && start < end, "bad schedule");
        token.pull(msg.sender, total);
        id = nextId++;
        grants[id] = Grant(holder, start, cliff, end, total, 0);
        emit Created(id, holder, total);
    }

    function release(uint256 id, address to) external nonReentrant onlyHolder(id) returns (uint256 amount) {
        require(to != address(0), "zero recipient");
        amount = releasable(id);
        grants[id].released += amount;
        token.push(to, amount);
        emit Released(id, to, amount);
    }

    function transferGrant(uint256 id, address to) external nonReentrant onlyHolder(id) {
        require(to != address(0), "zero recipient");
        grants[id].holder = to;
        emit Transferred(id, to);
    }

    /// @notice Moves `amount` of a grant's face value into a new grant on the same schedule.
    function divide(uint256 id, uint256 amount, address to)
        external
        nonReentrant
        onlyHolder(id)
        returns (uint256 newId)
    {
        Grant storage g = grants[id];
        require(to != address(0), "zero recipient");
        require(amount > 0 && amount < g.total, "bad amount");
        uint256 carried = (g.released * amount) / g.total;
        g.total -= amount;
        g.released -= carried;
        newId = nextId++;
        grants[newId] = Grant(to, g.start, g.cliff, g.end, amount, carried);
        emit Divided(id, newId, amount);
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp < g.cliff) return 0;
        if (block.timestamp >= g.end) return g.total;
        return (g.total * (block.timestamp - g.start)) / (g.end - g.start);
    }

    function releasable(uint256 id) public view returns (uint256) {
        uint256 amount = vested(id);
        uint256 released = grants[id].released;
        return amount > released ? amount - released : 0;
    }
}
