// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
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

interface IAggregatorV3 {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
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

interface IRouter {
    function getAmountsOut(uint256 amountIn, address[] calldata path) external view returns (uint256[] memory);
    function swapExactTokensForTokens(uint256 amountIn, uint256 minOut, address[] calldata path, address to, uint256 deadline)
        external
        returns (uint256[] memory);
}

/// @title Recurring purchases of an asset, executed by any keeper
contract DcaScheduler is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Plan {
        address owner;
        uint256 remaining;
        uint256 slice;
        uint256 interval;
        uint256 nextAt;
        uint256 maxPrice;
    }

    uint256 public constant SLIPPAGE_BPS = 100;
    uint256 public constant KEEPER_BPS = 10;
    uint256 public constant MAX_PRICE_AGE = 1 hours;

    IERC20 public immutable cash;
    IERC20 public immutable asset;
    IRouter public immutable router;
    /// @dev Price of one whole asset in cash.
    IAggregatorV3 public immutable feed;

    uint256 public planCount;
    mapping(uint256 => Plan) public plans;

    event Executed(uint256 indexed id, uint256 spent, uint256 received);

    constructor(IERC20 cash_, IERC20 asset_, IRouter router_, IAggregatorV3 feed_) {
        cash = cash_;
        asset = asset_;
        router = router_;
        feed = feed_;
    }

    function create(uint256 slice, uint256 count, uint256 interval, uint256 maxPrice)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(slice > 0 && count > 0, "empty plan");
        require(interval >= 1 hours && interval <= 365 days, "bad interval");
        id = ++planCount;
        plans[id] = Plan(msg.sender, slice * count, slice, interval, block.timestamp, maxPrice);
        cash.safeTransferFrom(msg.sender, address(this), slice * count);
    }

    function cancel(uint256 id) external nonReentrant {
        Plan memory p = plans[id];
        require(msg.sender == p.owner, "not owner");
        delete plans[id];
        cash.safeTransfer(msg.sender, p.remaining);
    }

    /// @return Cash units per whole asset, scaled by 1e18.
    function price() public view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= MAX_PRICE_AGE, "bad price");
        return uint256(answer) * 10 ** cash.decimals() * 1e18 / 10 ** feed.decimals();
    }

    function execute(uint256 id) external nonReentrant {
        Plan storage p = plans[id];
        require(p.remaining > 0 && block.timestamp >= p.nextAt, "not due");
        require(price() <= p.maxPrice, "above ceiling");
        p.remaining -= p.slice;
        p.nextAt = block.timestamp + p.interval;

        uint256 tip = p.slice * KEEPER_BPS / 10_000;
        uint256 amountIn = p.slice - tip;
        address[] memory path = new address[](2);
        path[0] = address(cash);
        path[1] = address(asset);
        uint256 minOut = router.getAmountsOut(amountIn, path)[1];
        minOut = minOut * (10_000 - SLIPPAGE_BPS) / 10_000;

        require(cash.approve(address(router), amountIn), "approve failed");
        uint256[] memory amounts = router.swapExactTokensForTokens(amountIn, minOut, path, p.owner, block.timestamp);
        if (tip > 0) cash.safeTransfer(msg.sender, tip);
        emit Executed(id, amountIn, amounts[1]);
    }
}
