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

interface IFlashBorrower {
    function onFlashLoan(IERC20 token, uint256 amount, uint256 fee, bytes calldata data) external;
}

contract ReservePool {
    using SafeERC20 for IERC20;

    uint256 public constant MIN_LIQUIDITY = 1000;

    IERC20 public immutable token0;
    IERC20 public immutable token1;
    uint256 public reserve0;
    uint256 public reserve1;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;

    event Swap(address indexed trader, bool zeroForOne, uint256 amountIn, uint256 amountOut);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 a, IERC20 b) {
        require(a != b, "same token");
        token0 = a;
        token1 = b;
    }

    function addLiquidity(uint256 max0, uint256 max1, uint256 minShares) external nonReentrant returns (uint256 shares) {
        uint256 supply = totalShares;
        if (supply == 0) {
            shares = _sqrt(max0 * max1) - MIN_LIQUIDITY;
            totalShares = MIN_LIQUIDITY;
        } else {
            uint256 by0 = max0 * supply / reserve0;
            uint256 by1 = max1 * supply / reserve1;
            shares = by0 < by1 ? by0 : by1;
            max0 = (shares * reserve0 + supply - 1) / supply;
            max1 = (shares * reserve1 + supply - 1) / supply;
        }
        require(shares > 0 && shares >= minShares, "slippage");
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        reserve0 += max0;
        reserve1 += max1;
        token0.safeTransferFrom(msg.sender, address(this), max0);
        token1.safeTransferFrom(msg.sender, address(this), max1);
    }

    function removeLiquidity(uint256 shares, uint256 min0, uint256 min1) external nonReentrant {
        uint256 out0 = shares * reserve0 / totalShares;
        uint256 out1 = shares * reserve1 / totalShares;
        require(out0 >= min0 && out1 >= min1, "slippage");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        reserve0 -= out0;
        reserve1 -= out1;
        token0.safeTransfer(msg.sender, out0);
        token1.safeTransfer(msg.sender, out1);
    }

    function swap(bool zeroForOne, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        returns (uint256 out)
    {
        require(block.timestamp <= deadline && totalShares > 0, "unavailable");
        (uint256 rIn, uint256 rOut) = zeroForOne ? (reserve0, reserve1) : (reserve1, reserve0);
        out = amountIn * 997 * rOut / (rIn * 1000 + amountIn * 997);
        require(out > 0 && out >= minOut, "slippage");
        (reserve0, reserve1) = zeroForOne ? (rIn + amountIn, rOut - out) : (rOut - out, rIn + amountIn);
        (zeroForOne ? token0 : token1).safeTransferFrom(msg.sender, address(this), amountIn);
        (zeroForOne ? token1 : token0).safeTransfer(msg.sender, out);
        emit Swap(msg.sender, zeroForOne, amountIn, out);
    }

    function flashLoan(bool useToken0, uint256 amount, bytes calldata data) external nonReentrant {
        IERC20 token = useToken0 ? token0 : token1;
        uint256 fee = (amount * 5 + 9999) / 10_000;
        uint256 before = token.balanceOf(address(this));
        token.safeTransfer(msg.sender, amount);
        IFlashBorrower(msg.sender).onFlashLoan(token, amount, fee, data);
        require(token.balanceOf(address(this)) >= before + fee, "not repaid");
        if (useToken0) reserve0 += fee;
        else reserve1 += fee;
    }

    function _sqrt(uint256 y) internal pure returns (uint256 z) {
        z = y;
        uint256 x = (y + 1) / 2;
        while (x < z) {
            z = x;
            x = (y / x + x) / 2;
        }
    }
}
