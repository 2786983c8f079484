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

interface IFarm {
    function stake(uint256 amount) external;
    function unstake(uint256 amount) external;
    function getReward() external;
}

interface IApprove {
    function approve(address spender, uint256 amount) external returns (bool);
}

interface ISwapRouter {
    function swapExactIn(IERC20 tokenIn, IERC20 tokenOut, uint256 amountIn, uint256 minOut, uint256 deadline) external;
}

contract CompoundingVault {
    using SafeERC20 for IERC20;

    uint256 public constant UNLOCK_TIME = 3 days;
    uint256 private constant VIRTUAL_SHARES = 1e6;

    IERC20 public immutable asset;
    IERC20 public immutable reward;
    IFarm public immutable farm;
    ISwapRouter public immutable router;
    address public immutable manager;

    uint256 public staked;
    uint256 public totalShares;
    uint256 public lastProfit;
    uint256 public lastHarvest;
    mapping(address => uint256) public sharesOf;

    event Harvested(uint256 rewards, uint256 profit);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 asset_, IERC20 reward_, IFarm farm_, ISwapRouter router_) {
        require(asset_ != reward_, "same token");
        asset = asset_;
        reward = reward_;
        farm = farm_;
        router = router_;
        manager = msg.sender;
    }

    function lockedProfit() public view returns (uint256) {
        uint256 elapsed = block.timestamp - lastHarvest;
        return elapsed >= UNLOCK_TIME ? 0 : lastProfit * (UNLOCK_TIME - elapsed) / UNLOCK_TIME;
    }

    function totalAssets() public view returns (uint256) {
        return staked - lockedProfit();
    }

    function deposit(uint256 amount, uint256 minShares) external nonReentrant returns (uint256 shares) {
        shares = amount * (totalShares + VIRTUAL_SHARES) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "too few shares");
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        asset.safeTransferFrom(msg.sender, address(this), amount);
        _stake(amount);
    }

    function redeem(uint256 shares) external nonReentrant returns (uint256 amount) {
        amount = shares * (totalAssets() + 1) / (totalShares + VIRTUAL_SHARES);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        staked -= amount;
        farm.unstake(amount);
        asset.safeTransfer(msg.sender, amount);
    }

    function harvest(uint256 minOut, uint256 deadline) external nonReentrant {
        farm.getReward();
        uint256 rewards = reward.balanceOf(address(this));
        require(rewards > 0, "nothing to harvest");
        require(IApprove(address(reward)).approve(address(router), rewards), "approve failed");
        router.swapExactIn(reward, asset, rewards, minOut, deadline);
        uint256 profit = asset.balanceOf(address(this));
        lastProfit = lockedProfit() + profit;
        lastHarvest = block.timestamp;
        _stake(profit);
        emit Harvested(rewards, profit);
    }

    function sweep(IERC20 token, address to) external nonReentrant {
        require(msg.sender == manager, "not manager");
        require(token != asset && token != reward && address(token) != address(farm), "protected");
        token.safeTransfer(to, token.balanceOf(address(this)));
    }

    function _stake(uint256 amount) internal {
        staked += amount;
        require(IApprove(address(asset)).approve(address(farm), amount), "approve failed");
        farm.stake(amount);
    }
}
