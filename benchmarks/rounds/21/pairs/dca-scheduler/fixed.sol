// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IRouter {
    function swapExactTokensForTokens(uint256 amountIn, uint256 minOut, address[] calldata path, address to, uint256 deadline)
        external
        returns (uint256[] memory amounts);
}

interface IQuoteOracle {
    /// Reverts when the pair is unsupported or the feed is out of date.
    function quote(address tokenIn, address tokenOut, uint256 amountIn) external view returns (uint256);
}

contract RecurringBuyer {
    struct Plan {
        address owner;
        address target;
        uint256 instalment;
        uint256 balance;
        uint256 interval;
        uint256 nextAt;
        uint256 toleranceBps;
    }

    uint256 public constant KEEPER_BPS = 10;
    IERC20 public immutable funding;
    IRouter public immutable router;
    IQuoteOracle public immutable oracle;
    uint256 public nextId;
    mapping(uint256 => Plan) public plans;

    event Executed(uint256 indexed id, uint256 spent, uint256 received);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 funding_, IRouter router_, IQuoteOracle oracle_) {
        funding = funding_;
        router = router_;
        oracle = oracle_;
    }

    function open(address target, uint256 instalment, uint256 count, uint256 interval, uint256 toleranceBps)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(target != address(funding) && instalment != 0 && count != 0, "bad plan");
        require(interval >= 1 hours && toleranceBps <= 100, "bad limits");
        id = nextId++;
        plans[id] = Plan(msg.sender, target, instalment, instalment * count, interval, block.timestamp, toleranceBps);
        require(funding.transferFrom(msg.sender, address(this), instalment * count), "transfer failed");
    }

    function close(uint256 id) external nonReentrant {
        Plan memory p = plans[id];
        require(p.owner == msg.sender, "not owner");
        delete plans[id];
        require(funding.transfer(msg.sender, p.balance), "transfer failed");
    }

    function execute(uint256 id, address[] calldata path) external nonReentrant {
        Plan storage p = plans[id];
        require(p.balance != 0 && block.timestamp >= p.nextAt, "not due");
        require(path.length >= 2 && path.length <= 4 && path[0] == address(funding), "bad path");
        require(path[path.length - 1] == p.target, "bad path");
        p.balance -= p.instalment;
        p.nextAt = block.timestamp + p.interval;

        uint256 tip = p.instalment * KEEPER_BPS / 10_000;
        uint256 spend = p.instalment - tip;
        uint256 minOut = oracle.quote(address(funding), p.target, spend) * (10_000 - p.toleranceBps) / 10_000;
        require(minOut != 0, "no quote");
        require(funding.approve(address(router), spend), "approve failed");
        uint256[] memory amounts = router.swapExactTokensForTokens(spend, minOut, path, p.owner, block.timestamp);
        require(funding.transfer(msg.sender, tip), "transfer failed");
        emit Executed(id, spend, amounts[amounts.length - 1]);
    }
}
