// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

interface IPoolFactory {
    function getPool(address a, address b, uint24 fee) external view returns (address);
}

interface IPool {
    function factory() external view returns (address);
    function swap(
        address recipient,
        bool zeroForOne,
        int256 amount,
        uint160 limit,
        bytes calldata data
    ) external returns (int256, int256);
}

contract ConcentratedSwapRouter {
    using SafeTransfer for IERC20;

    struct Hop {
        address tokenIn;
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

    event Swapped(address indexed user, uint256 amountIn, uint256 amountOut);

    constructor(IPoolFactory f) {
        factory = f;
    }

    function exactInput(
        Hop[] calldata hops,
        uint256 amountIn,
        uint256 minOut,
        address to,
        uint256 deadline
    ) external nonReentrant returns (uint256 amount) {
        require(block.timestamp <= deadline && hops.length > 0, "bad request");
        amount = amountIn;
        for (uint256 i; i < hops.length; i++) {
            if (i > 0) require(hops[i].tokenIn == hops[i - 1].tokenOut, "broken path");
            address payer = i == 0 ? msg.sender : address(this);
            address recipient = i == hops.length - 1 ? to : address(this);
            amount = _swap(hops[i], amount, payer, recipient);
        }
        require(amount >= minOut, "slippage");
        emit Swapped(msg.sender, amountIn, amount);
    }

    function uniswapV3SwapCallback(int256 delta0, int256 delta1, bytes calldata data) external {
        (Hop memory h, address payer) = abi.decode(data, (Hop, address));
        require(msg.sender == factory.getPool(h.tokenIn, h.tokenOut, h.fee), "not pool");
        require(delta0 > 0 || delta1 > 0, "nothing owed");
        uint256 owed = uint256(delta0 > 0 ? delta0 : delta1);
        if (payer != address(this)) IERC20(h.tokenIn).safeTransferFrom(payer, address(this), owed);
        IERC20(h.tokenIn).safeTransfer(msg.sender, owed);
    }

    function _swap(Hop memory h, uint256 amount, address payer, address to) internal returns (uint256) {
        require(amount <= uint256(type(int256).max), "too large");
        bool down = h.tokenIn < h.tokenOut;
        IPool pool = IPool(factory.getPool(h.tokenIn, h.tokenOut, h.fee));
        (int256 a, int256 b) = pool.swap(
            to,
            down,
            int256(amount),
            down ? MIN_RATIO : MAX_RATIO,
            abi.encode(h, payer)
        );
        require(uint256(down ? a : b) == amount, "partial fill");
        return uint256(-(down ? b : a));
    }
}
