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

interface IFactory {
    function getPool(address a, address b, uint24 fee) external view returns (address);
}

interface IPool {
    function factory() external view returns (address);
    /// Sends the output, then calls swapCallback on msg.sender with the same data.
    function swap(address to, bool zeroForOne, int256 amount, bytes calldata data) external returns (int256, int256);
}

contract SwapRouter {
    using SafeToken for IERC20;

    struct Hop {
        address tokenIn;
        address tokenOut;
        uint24 fee;
    }

    IFactory public immutable factory;

    event Swapped(address indexed user, address tokenIn, address tokenOut, uint256 amountIn, uint256 amountOut);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IFactory factory_) {
        factory = factory_;
    }

    function exactInput(Hop[] calldata hops, uint256 amountIn, uint256 minOut, address to, uint256 deadline)
        external
        nonReentrant
        returns (uint256 amount)
    {
        require(block.timestamp <= deadline, "expired");
        require(hops.length > 0 && to != address(0) && to != address(this), "bad route");
        amount = amountIn;
        for (uint256 i; i < hops.length; i++) {
            if (i > 0) require(hops[i].tokenIn == hops[i - 1].tokenOut, "broken route");
            address payer = i == 0 ? msg.sender : address(this);
            amount = _swap(hops[i], amount, payer, i + 1 == hops.length ? to : address(this));
        }
        require(amount >= minOut, "slippage");
        emit Swapped(msg.sender, hops[0].tokenIn, hops[hops.length - 1].tokenOut, amountIn, amount);
    }

    function swapCallback(int256 delta0, int256 delta1, bytes calldata data) external {
        (Hop memory hop, address payer) = abi.decode(data, (Hop, address));
        require(msg.sender == factory.getPool(hop.tokenIn, hop.tokenOut, hop.fee), "not pool");
        int256 owed = hop.tokenIn < hop.tokenOut ? delta0 : delta1;
        require(owed > 0, "nothing owed");
        if (payer != address(this)) IERC20(hop.tokenIn).pull(payer, uint256(owed));
        IERC20(hop.tokenIn).push(msg.sender, uint256(owed));
    }

    function _swap(Hop calldata hop, uint256 amount, address payer, address to) private returns (uint256) {
        require(amount > 0 && amount <= uint256(type(int256).max), "bad amount");
        address pool = factory.getPool(hop.tokenIn, hop.tokenOut, hop.fee);
        require(pool != address(0), "no pool");
        bool zeroForOne = hop.tokenIn < hop.tokenOut;
        (int256 paid, int256 received) = IPool(pool).swap(to, zeroForOne, int256(amount), abi.encode(hop, payer));
        if (!zeroForOne) (paid, received) = (received, paid);
        require(paid == int256(amount) && received < 0, "partial fill");
        return uint256(-received);
    }
}
