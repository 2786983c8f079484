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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

contract VestingMarket is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Grant {
        address owner;
        uint64 start;
        uint64 duration;
        uint256 total;
        uint256 released;
    }

    struct Listing {
        uint256 portion;
        uint256 price;
    }

    IERC20 public immutable token;
    IERC20 public immutable currency;
    uint256 public grantCount;
    mapping(uint256 => Grant) public grants;
    mapping(uint256 => Listing) public listings;

    event Sold(uint256 indexed fromId, uint256 indexed toId, uint256 portion, uint256 price);

    constructor(IERC20 token_, IERC20 currency_) {
        token = token_;
        currency = currency_;
    }

    function createGrant(address to, uint128 total, uint64 start, uint64 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(to != address(0) && total > 0 && duration > 0, "params");
        id = ++grantCount;
        grants[id] = Grant(to, start, duration, total, 0);
        token.safeTransferFrom(msg.sender, address(this), total);
    }

    function releasable(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp <= g.start) return 0;
        uint256 elapsed = block.timestamp - g.start;
        uint256 vested = elapsed >= g.duration ? g.total : (g.total * elapsed) / g.duration;
        return vested > g.released ? vested - g.released : 0;
    }

    function release(uint256 id) external nonReentrant {
        require(grants[id].owner == msg.sender, "not owner");
        uint256 amount = releasable(id);
        grants[id].released += amount;
        delete listings[id];
        token.safeTransfer(msg.sender, amount);
    }

    function list(uint256 id, uint256 portion, uint256 price) external {
        require(grants[id].owner == msg.sender, "not owner");
        require(portion > 0 && portion <= grants[id].total, "portion");
        listings[id] = Listing(portion, price);
    }

    function delist(uint256 id) external {
        require(grants[id].owner == msg.sender, "not owner");
        delete listings[id];
    }

    function buy(uint256 id, uint256 maxPrice, uint256 minUnreleased) external nonReentrant returns (uint256 newId) {
        Listing memory l = listings[id];
        require(l.portion > 0 && l.price <= maxPrice, "listing");
        delete listings[id];
        Grant storage g = grants[id];
        newId = ++grantCount;
        Grant storage bought = grants[newId];
        bought.owner = msg.sender;
        bought.start = g.start;
        bought.duration = g.duration;
        bought.total = l.portion;
        g.total -= l.portion;
        require(bought.total - bought.released >= minUnreleased, "too little");
        currency.safeTransferFrom(msg.sender, g.owner, l.price);
        emit Sold(id, newId, l.portion, l.price);
    }
}
