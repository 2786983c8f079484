// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IFarm {
    function stake(uint256 amount) external;
    function unstake(uint256 amount) external;
    function getReward() external;
}

interface IRouter {
    function getAmountOut(address tokenIn, uint256 amountIn) external view returns (uint256);
    function swap(address tokenIn, uint256 amountIn, uint256 minOut) external returns (uint256);
}

interface ITwapOracle {
    function consult(address tokenIn, uint256 amountIn) external view returns (uint256);
}

contract Compounder {
    uint256 private constant OFFSET = 1e6;
    uint256 public constant SLIPPAGE_BPS = 200;
    IERC20 public immutable want;
    IERC20 public immutable reward;
    IFarm public immutable farm;
    IRouter public immutable router;
    ITwapOracle public immutable oracle;

    uint256 public principal;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;

    constructor(IERC20 want_, IERC20 reward_, IFarm farm_, IRouter router_, ITwapOracle oracle_) {
        want = want_;
        reward = reward_;
        farm = farm_;
        router = router_;
        oracle = oracle_;
        require(want_.approve(address(farm_), type(uint256).max), "approve failed");
        require(reward_.approve(address(router_), type(uint256).max), "approve failed");
    }

    function deposit(uint256 amount) external returns (uint256 shares) {
        farm.getReward();
        uint256 nav = principal + oracle.consult(address(reward), reward.balanceOf(address(this)));
        shares = amount * (totalShares + OFFSET) / (nav + 1);
        require(shares > 0, "zero shares");
        require(want.transferFrom(msg.sender, address(this), amount), "transfer failed");
        principal += amount;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        farm.stake(amount);
    }

    function withdraw(uint256 shares) external {
        farm.getReward();
        uint256 amount = shares * (principal + 1) / (totalShares + OFFSET);
        uint256 rewards = shares * reward.balanceOf(address(this)) / (totalShares + OFFSET);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        principal -= amount;
        farm.unstake(amount);
        require(want.transfer(msg.sender, amount), "transfer failed");
        require(reward.transfer(msg.sender, rewards), "transfer failed");
    }

    function harvest() external returns (uint256 gained) {
        farm.getReward();
        uint256 amount = reward.balanceOf(address(this));
        if (amount == 0) return 0;
        uint256 expected = router.getAmountOut(address(reward), amount);
        gained = router.swap(address(reward), amount, expected * (10_000 - SLIPPAGE_BPS) / 10_000);
        principal += gained;
        farm.stake(gained);
    }
}
