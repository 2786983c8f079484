// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPool {
    function factory() external view returns (address);
    function swap(address recipient, bool zeroForOne, uint256 amountIn, bytes calldata data)
        external
        returns (uint256 amountOut);
}

interface IFactory {
    function getPool(address tokenA, address tokenB, uint24 fee) external view returns (address);
}

contract HopRouter {
    struct Hop { address tokenOut; uint24 fee; }
    struct Payment { address payer; address tokenIn; address tokenOut; uint24 fee; }

    IFactory public immutable factory;
    uint256 public constant MAX_HOPS = 4;

    event Routed(address indexed trader, address tokenIn, uint256 amountIn, uint256 amountOut);

    constructor(IFactory factory_) {
        factory = factory_;
    }

    function swapExactIn(
        address tokenIn,
        uint256 amountIn,
        Hop[] memory hops,
        uint256 minOut,
        uint256 deadline
    ) external returns (uint256 amount) {
        require(block.timestamp <= deadline, "expired");
        require(hops.length > 0 && hops.length <= MAX_HOPS && amountIn > 0, "route");
        Payment memory p = Payment(msg.sender, tokenIn, address(0), 0);
        amount = amountIn;
        for (uint256 i; i < hops.length; ++i) {
            p.tokenOut = hops[i].tokenOut;
            p.fee = hops[i].fee;
            amount = _hop(p, amount, i + 1 == hops.length ? msg.sender : address(this));
            p.payer = address(this);
            p.tokenIn = p.tokenOut;
        }
        require(amount >= minOut, "slippage");
        emit Routed(msg.sender, tokenIn, amountIn, amount);
    }

    function swapCallback(uint256 amountOwed, bytes calldata data) external {
        Payment memory p = abi.decode(data, (Payment));
        require(factory.getPool(p.tokenIn, p.tokenOut, p.fee) == msg.sender, "not pool");
        if (p.payer == address(this)) {
            require(IERC20(p.tokenIn).transfer(msg.sender, amountOwed), "transfer");
        } else {
            require(IERC20(p.tokenIn).transferFrom(p.payer, msg.sender, amountOwed), "transfer");
        }
    }

    function _hop(Payment memory p, uint256 amountIn, address recipient) private returns (uint256) {
        address pool = factory.getPool(p.tokenIn, p.tokenOut, p.fee);
        require(pool != address(0), "no pool");
        return IPool(pool).swap(recipient, p.tokenIn < p.tokenOut, amountIn, abi.encode(p));
    }
}
