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

interface IPoolFactory {
    function getPool(address a, address b, uint24 fee) external view returns (address);
}

interface IPool {
    function token0() external view returns (address);
    function token1() external view returns (address);
    function fee() external view returns (uint24);
    function swap(address recipient, bool zeroForOne, int256 amount, uint160 limit, bytes calldata data)
        external
        returns (int256, int256);
}

/// @notice Exact-input router for concentrated-liquidity pools.
contract SwapRouter {
    using SafeERC20 for IERC20;

    struct Hop {
        address tokenOut;
        uint24 fee;
    }

    uint160 private constant MIN_RATIO = 4295128740;
    uint160 private constant MAX_RATIO = 1461446703485210103287273052203988822378723970341;

    IPoolFactory public immutable factory;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IPoolFactory factory_) {
        factory = factory_;
    }

    function exactInput(address tokenIn, Hop[] memory hops, uint256 amount, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        returns (uint256)
    {
        require(block.timestamp <= deadline, "expired");
        require(hops.length > 0, "path");
        for (uint256 i; i < hops.length; i++) {
            amount = _swap(tokenIn, hops[i], amount, i == 0 ? msg.sender : address(this));
            tokenIn = hops[i].tokenOut;
        }
        require(amount >= minOut, "slippage");
        IERC20(tokenIn).safeTransfer(msg.sender, amount);
        return amount;
    }

    function uniswapV3SwapCallback(int256 delta0, int256 delta1, bytes calldata data) external {
        require(delta0 > 0 || delta1 > 0, "deltas");
        IPool pool = IPool(msg.sender);
        address token0 = pool.token0();
        address token1 = pool.token1();
        require(factory.getPool(token0, token1, pool.fee()) != address(0), "pool");

        address payer = abi.decode(data, (address));
        (address token, uint256 owed) = delta0 > 0 ? (token0, uint256(delta0)) : (token1, uint256(delta1));
        if (payer == address(this)) IERC20(token).safeTransfer(msg.sender, owed);
        else IERC20(token).safeTransferFrom(payer, msg.sender, owed);
    }

    function _swap(address tokenIn, Hop memory hop, uint256 amount, address payer) internal returns (uint256) {
        require(amount > 0 && amount <= uint256(type(int256).max), "amount");
        IPool pool = IPool(factory.getPool(tokenIn, hop.tokenOut, hop.fee));
        require(address(pool) != address(0), "pool");
        bool zeroForOne = tokenIn < hop.tokenOut;
        (int256 d0, int256 d1) =
            pool.swap(address(this), zeroForOne, int256(amount), zeroForOne ? MIN_RATIO : MAX_RATIO, abi.encode(payer));
        require((zeroForOne ? d0 : d1) == int256(amount), "partial fill");
        return uint256(-(zeroForOne ? d1 : d0));
    }
}
