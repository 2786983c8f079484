// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface ISwapper {
    function swap(address tokenIn, address tokenOut, uint256 amountIn, uint256 minOut) external;
}

contract RecurringBuyPool {
    struct Plan { address owner; uint256 rate; uint256 first; uint256 last; }

    IERC20 public immutable sell;
    IERC20 public immutable buy;
    ISwapper public immutable swapper;
    address public immutable keeper;
    uint256 public round;
    uint256 public pooledRate;
    uint256 public nextRunAt;
    bool private entered;
    Plan[] public plans;
    mapping(uint256 => uint256) public expiring;
    mapping(uint256 => uint256) public boughtPerUnit;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 sell_, IERC20 buy_, ISwapper swapper_, address keeper_) {
        require(sell_ != buy_, "pair");
        sell = sell_;
        buy = buy_;
        swapper = swapper_;
        keeper = keeper_;
    }

    function open(uint256 rate, uint256 rounds) external nonReentrant returns (uint256 id) {
        require(rate > 0 && rounds > 0 && rounds <= 365, "input");
        id = plans.length;
        plans.push(Plan(msg.sender, rate, round, round + rounds));
        pooledRate += rate;
        expiring[round + rounds] += rate;
        require(sell.transferFrom(msg.sender, address(this), rate * rounds), "transfer");
    }

    function run(uint256 minPrice) external nonReentrant {
        require(msg.sender == keeper && block.timestamp >= nextRunAt, "not due");
        uint256 amountIn = pooledRate;
        require(amountIn > 0, "idle");
        nextRunAt = block.timestamp + 1 days;
        uint256 minOut = amountIn * minPrice / 1e18;
        uint256 held = buy.balanceOf(address(this));
        require(sell.transfer(address(swapper), amountIn), "transfer");
        swapper.swap(address(sell), address(buy), amountIn, minOut);
        uint256 out = buy.balanceOf(address(this)) - held;
        require(out >= minOut, "slippage");
        boughtPerUnit[round + 1] = boughtPerUnit[round] + out * 1e27 / amountIn;
        round += 1;
        pooledRate -= expiring[round];
    }

    function close(uint256 id) external nonReentrant {
        Plan memory p = plans[id];
        require(p.owner == msg.sender, "not owner");
        delete plans[id];
        uint256 upTo = p.last;
        if (round < p.last) {
            upTo = round;
            pooledRate -= p.rate;
        }
        uint256 bought = (boughtPerUnit[upTo] - boughtPerUnit[p.first]) * p.rate / 1e27;
        uint256 unspent = (p.last - upTo) * p.rate;
        if (bought > 0) require(buy.transfer(msg.sender, bought), "transfer");
        if (unspent > 0) require(sell.transfer(msg.sender, unspent), "transfer");
    }
}
