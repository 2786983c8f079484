// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract VestingRegistry {
    struct Grant {
        address owner;
        uint64 start;
        uint64 cliff;
        uint64 end;
        uint256 total;
        uint256 released;
    }

    IERC20 public immutable token;
    uint256 public grantCount;
    mapping(uint256 => Grant) public grants;

    event Created(uint256 indexed id, address indexed owner, uint256 total);
    event Released(uint256 indexed id, uint256 amount);
    event Assigned(uint256 indexed id, address indexed owner);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    modifier onlyHolder(uint256 id) {
        require(grants[id].owner == msg.sender, "holder");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(address owner, uint256 total, uint64 start, uint64 cliff, uint64 end)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(owner != address(0) && total > 0, "grant");
        require(start <= cliff && cliff <= end && start < end, "schedule");
        id = ++grantCount;
        grants[id] = Grant(owner, start, cliff, end, total, 0);
        _pull(token, msg.sender, total);
        emit Created(id, owner, total);
    }

    function release(uint256 id) external nonReentrant onlyHolder(id) {
        uint256 amount = releasable(id);
        require(amount > 0, "nothing");
        grants[id].released += amount;
        _push(token, msg.sender, amount);
        emit Released(id, amount);
    }

    function assign(uint256 id, address to) external onlyHolder(id) {
        require(to != address(0), "recipient");
        grants[id].owner = to;
        emit Assigned(id, to);
    }

    function split(uint256 id, uint256 portion, address to) external onlyHolder(id) returns (uint256 newId) {
        Grant storage g = grants[id];
        require(to != address(0) && portion > 0 && portion < g.total, "portion");
        newId = ++grantCount;
        grants[newId] = Grant(to, g.start, g.cliff, g.end, portion, 0);
        g.total -= portion;
        emit Created(newId, to, portion);
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp < g.cliff) return 0;
        if (block.timestamp >= g.end) return g.total;
        return g.total * (block.timestamp - g.start) / (g.end - g.start);
    }

    function releasable(uint256 id) public view returns (uint256) {
        uint256 amount = vested(id);
        uint256 released = grants[id].released;
        return amount > released ? amount - released : 0;
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
