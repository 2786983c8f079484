// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

contract QueuedSavings {
    using SafeToken for IERC20;

    struct Request {
        address owner;
        uint256 assets;
        uint256 readyAt;
    }

    uint256 public constant DELAY = 3 days;
    uint256 public constant DRIP = 7 days;
    uint256 private constant OFFSET = 1e6;
    IERC20 public immutable asset;
    address public immutable rewarder;
    uint256 public held;
    uint256 public queued;
    uint256 public totalShares;
    uint256 public dripAmount;
    uint256 public dripEnd;
    uint256 public requestCount;
    mapping(address => uint256) public sharesOf;
    mapping(uint256 => Request) public requests;

    constructor(IERC20 asset_) {
        asset = asset_;
        rewarder = msg.sender;
    }

    function unvested() public view returns (uint256) {
        if (block.timestamp >= dripEnd) return 0;
        return dripAmount * (dripEnd - block.timestamp) / DRIP;
    }

    function totalAssets() public view returns (uint256) {
        return held - queued - unvested();
    }

    function addYield(uint256 amount) external {
        require(msg.sender == rewarder && totalShares > 0, "not allowed");
        asset.pull(msg.sender, amount);
        dripAmount = unvested() + amount;
        dripEnd = block.timestamp + DRIP;
        held += amount;
    }

    function deposit(uint256 assets, uint256 minShares) external returns (uint256 shares) {
        asset.pull(msg.sender, assets);
        shares = assets * (totalShares + OFFSET) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "slippage");
        held += assets;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function requestWithdrawal(uint256 shares) external returns (uint256 id) {
        uint256 assets = shares * (totalAssets() + 1) / (totalShares + OFFSET);
        require(assets > 0, "zero assets");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        queued += assets;
        id = ++requestCount;
        requests[id] = Request(msg.sender, assets, block.timestamp + DELAY);
    }

    function claim(uint256 id, address to) external {
        Request memory r = requests[id];
        require(r.owner == msg.sender, "not owner");
        require(block.timestamp >= r.readyAt, "not ready");
        delete requests[id];
        queued -= r.assets;
        held -= r.assets;
        asset.push(to, r.assets);
    }
}
