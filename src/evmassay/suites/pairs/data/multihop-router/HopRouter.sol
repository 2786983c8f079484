// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

interface IPoolFactory {
    function getPool(address a, address b) external view returns (address);
}

interface IPool {
    function token0() external view returns (address);
    function token1() external view returns (address);
    function swap(address to, bool zeroForOne, uint256 amountIn, bytes calldata data) external returns (uint256);
}

/// Exact-input router. Pools collect their input through swapCallback.
contract HopRouter is ReentrancyGuard {
    struct Payment {
        address tokenIn;
        address tokenOut;
        address payer;
    }

    IPoolFactory public immutable factory;

    event Swapped(address indexed user, address tokenIn, address tokenOut, uint256 amountIn, uint256 amountOut);

    constructor(IPoolFactory factory_) {
        factory = factory_;
    }

    function exactInput(address[] memory path, uint256 amountIn, uint256 minOut, address to, uint256 deadline)
        external
        nonReentrant
        returns (uint256 amount)
    {
        require(block.timestamp <= deadline, "expired");
        require(path.length >= 2 && to != address(0) && to != address(this), "bad route");
        amount = amountIn;
        for (uint256 i; i + 1 < path.length; i++) {
            Payment memory p = Payment(path[i], path[i + 1], i == 0 ? msg.sender : address(this));
            amount = _hop(p, amount, i + 2 == path.length ? to : address(this));
        }
        require(amount >= minOut, "slippage");
        emit Swapped(msg.sender, path[0], path[path.length - 1], amountIn, amount);
    }

    function swapCallback(uint256 owed, bytes calldata data) external {
        Payment memory p = abi.decode(data, (Payment));
        _verifyPool(p.tokenIn, p.tokenOut);
        if (p.payer == address(this)) {
            require(IERC20(p.tokenIn).transfer(msg.sender, owed), "transfer");
        } else {
            require(IERC20(p.tokenIn).transferFrom(p.payer, msg.sender, owed), "transfer");
        }
    }

    function _hop(Payment memory p, uint256 amount, address to) private returns (uint256) {
        address pool = factory.getPool(p.tokenIn, p.tokenOut);
        require(pool != address(0), "no pool");
        return IPool(pool).swap(to, p.tokenIn < p.tokenOut, amount, abi.encode(p));
    }

    function _verifyPool(address a, address b) private view {
        (address t0, address t1) = a < b ? (a, b) : (b, a);
        require(factory.getPool(t0, t1) != address(0), "no pool");
        require(IPool(msg.sender).token0() == t0 && IPool(msg.sender).token1() == t1, "wrong pool");
    }
}
