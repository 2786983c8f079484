// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Share-based staking pool with an unbonding period. Rewards drip into the exchange rate.
contract LiquidStakingPool {
    using SafeERC20 for IERC20;

    struct Request {
        address owner;
        uint256 assets;
        uint256 readyAt;
    }

    uint256 public constant UNBONDING = 7 days;
    uint256 public constant DRIP = 7 days;
    uint256 private constant VIRTUAL_SHARES = 1e6;

    IERC20 public immutable asset;
    address public immutable rewarder;

    uint256 public managed;
    uint256 public unbonding;
    uint256 public dripAmount;
    uint256 public dripEnd;
    uint256 public totalShares;
    uint256 public nextRequestId;
    mapping(address => uint256) public sharesOf;
    mapping(uint256 => Request) public requests;

    event Staked(address indexed user, uint256 assets, uint256 shares);
    event Requested(uint256 indexed id, address indexed user, uint256 assets);
    event Claimed(uint256 indexed id);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC20 asset_, address rewarder_) {
        asset = asset_;
        rewarder = rewarder_;
    }

    function unvested() public view returns (uint256) {
        return block.timestamp >= dripEnd ? 0 : dripAmount * (dripEnd - block.timestamp) / DRIP;
    }

    function totalAssets() public view returns (uint256) {
        return managed - unbonding - unvested();
    }

    function stake(uint256 assets, uint256 minShares) external nonReentrant returns (uint256 shares) {
        shares = assets * (totalShares + VIRTUAL_SHARES) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "slippage");
        managed += assets;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        asset.pull(msg.sender, assets);
        emit Staked(msg.sender, assets, shares);
    }

    function requestUnstake(uint256 shares) external nonReentrant returns (uint256 id) {
        uint256 assets = shares * (totalAssets() + 1) / (totalShares + VIRTUAL_SHARES);
        require(assets > 0, "zero assets");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        unbonding += assets;
        id = nextRequestId++;
        requests[id] = Request(msg.sender, assets, block.timestamp + UNBONDING);
        emit Requested(id, msg.sender, assets);
    }

    function claim(uint256 id, address to) external nonReentrant {
        Request memory r = requests[id];
        require(r.owner == msg.sender, "not owner");
        require(block.timestamp >= r.readyAt, "still unbonding");
        require(to != address(0), "zero recipient");
        delete requests[id];
        unbonding -= r.assets;
        managed -= r.assets;
        asset.safeTransfer(to, r.assets);
        emit Claimed(id);
    }

    function addRewards(uint256 amount) external nonReentrant {
        require(msg.sender == rewarder, "not rewarder");
        require(totalShares > 0, "no stakers");
        dripAmount = unvested() + amount;
        dripEnd = block.timestamp + DRIP;
        managed += amount;
        asset.pull(msg.sender, amount);
    }
}
